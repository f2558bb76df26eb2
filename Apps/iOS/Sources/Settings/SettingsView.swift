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

struct DevicesView: View {
    var body: some View {
        ScreenView(.devices()) { devices, context in
            ForEach(devices) { device in
                Section {
                    Row(
                        device.device, detail: "Last used \(context.text(device.refreshedAt))",
                        value: device.isCurrent ? "This phone" : nil)
                    if !device.isCurrent { SaveButton("Sign it out", saves: SignOutDevice(id: device.id)) }
                }
            }
        }
    }
}

struct CareView: View {
    var body: some View {
        ScreenView(.care()) { screen, context in
            if screen.consents.isEmpty {
                Text("You share your record with no practice. To start, open the link that one sends you.")
            }
            ForEach(screen.consents) {
                Row($0.practiceName, value: $0.revokedAt == nil ? "Can see your record" : "Ended")
            }
            Each(screen.goals) { Row($0.title, detail: "Goal set by \($0.goal.enteredBy)", value: $0.bounds) }
            ForEach(screen.notes) { note in
                Section("\(note.enteredBy), \(context.text(note.createdAt))") { Text(note.body) }
            }
            Section {
                LinkRow("Who has looked", to: .access)
            } footer: {
                Text("Change what you share in the web app.")
            }
        }
    }
}
