import SwiftUI
import WellPathClient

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
