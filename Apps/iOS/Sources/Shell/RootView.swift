import SwiftUI
import WellPathClient

/// The whole app.
public struct RootView: View {
    @State private var account: SignInModel = SignInModel(folder: RootView.folder(), store: KeychainStore())

    public init() {}

    public var body: some View {
        ZStack {
            switch account.stage {
            case .starting: ProgressView()
            case .password: SignInView(account: account)
            case .code: CodeView(account: account)
            case .open(let record): RecordView(record).id(ObjectIdentifier(record))
            }
        }
        .environment(account)
        .task { await account.resume() }
        .onChange(of: account.problem) { _, problem in
            if let problem { AccessibilityNotification.Announcement(problem).post() }
        }
    }

    /// Left out of backups, since the server has the record.
    private static func folder() -> URL {
        var folder = URL.applicationSupportDirectory.appendingPathComponent("WellPath")
        var values = URLResourceValues()
        values.isExcludedFromBackup = true
        try? FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        try? folder.setResourceValues(values)
        return folder
    }
}
