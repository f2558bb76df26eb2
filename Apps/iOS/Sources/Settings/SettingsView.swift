import SwiftUI
import WellPathClient

struct SettingsView: View {
    @State private var syncsHealth: Bool = false
    @State private var isLeaving: Bool = false
    @Environment(SignInModel.self) private var account: SignInModel
    @Environment(Workspace.self) private var workspace: Workspace

    var body: some View {
        List {
            Section(account.email) {
                EditButtonRow("About you", opens: .profile)
                EditButtonRow("Units", opens: .units)
                LinkRow("Your care team", to: .care)
                LinkRow("Devices", to: .devices)
                LinkRow("Unsent changes", value: "\(workspace.record.writes.count)", to: .outbox)
            }
            Section {
                Toggle("Sync Apple Health", isOn: Binding(get: { syncsHealth }, set: { setHealthSync($0) }))
                Problem(syncsHealth ? workspace.healthProblem : nil)
            } footer: {
                Text("The last year is sent, and then whatever has changed each time that you open WellPath.")
            }
            Section {
                if let url = account.url { Link("Open the web app", destination: url) }
            } footer: {
                Text("Import, export, your password, a second factor and deleting your account are there.")
            }
            Button("Sign out", role: .destructive) {
                if workspace.record.writes.isEmpty { Task { await account.signOut() } } else { isLeaving = true }
            }
        }
        .alert("Some changes are not yet sent", isPresented: $isLeaving) {
            Button("Sign out and lose them", role: .destructive) { Task { await account.signOut() } }
        } message: {
            Text("Signing out removes everything of yours from this phone.")
        }
        .refreshable { await workspace.syncHealth() }
        .task { syncsHealth = await workspace.health.isOn }
    }

    private func setHealthSync(_ isOn: Bool) {
        workspace.attempt {
            if isOn { try await HealthKitSource().requestAccess() }
            if isOn { try await workspace.health.turnOn() } else { try await workspace.health.turnOff() }
            syncsHealth = isOn
            await workspace.syncHealth()
        }
    }
}
