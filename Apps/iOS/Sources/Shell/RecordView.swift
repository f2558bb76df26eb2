import SwiftUI
import WellPathClient

/// The tabs of an open record. It sends, listens and syncs while the app is in front.
struct RecordView: View {
    @State private var workspace: Workspace
    @Environment(\.scenePhase) private var phase: ScenePhase

    init(_ record: HealthRecord) { _workspace = State(initialValue: Workspace(record)) }

    var body: some View {
        TabView {
            tab("Score", "gauge.with.needle") { DashboardView() }
            tab("Today", "checkmark.circle") { TodayView() }
            tab("Food", "fork.knife") { DiaryView() }
            tab("Browse", "square.grid.2x2") { BrowseView() }
            tab("Settings", "gearshape") { SettingsView() }
        }
        .sheet(item: $workspace.edit) { EditorSheet(EditorModel($0, in: workspace.record)) }
        .alert("That did not work", isPresented: $workspace.hasProblem) {
            Button("OK") {}
        } message: {
            Text(workspace.problem ?? "")
        }
        .environment(workspace)
        .task(id: isInFront) { if isInFront { await workspace.record.run(sockets: URLSessionSockets()) } }
        .task(id: isInFront) { if isInFront { await workspace.syncHealth() } }
    }

    private var isInFront: Bool { phase != .background }

    private func tab(_ title: String, _ symbol: String, content: () -> some View) -> some View {
        let root = content().navigationTitle(title).navigationDestination(for: Destination.self) {
            DestinationView(destination: $0)
        }
        return NavigationStack { root }.tabItem { Label(title, systemImage: symbol) }
    }
}
