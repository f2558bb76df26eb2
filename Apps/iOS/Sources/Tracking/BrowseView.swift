import SwiftUI
import WellPathClient

struct BrowseView: View {
    var body: some View {
        ScreenView(.context()) { _, context in
            Section("Trackers") {
                Each(context.catalog.pillars.filter { !context.screens(of: $0).isEmpty }) {
                    LinkRow($0.name, color: $0.color, to: .screens(of: $0.id))
                }
            }
            Section("Your record") {
                LinkRow("Results", to: .results)
                LinkRow("Questions", to: .questions)
                LinkRow("Workouts", to: .workouts)
                if !context.profile.hidesWeight { LinkRow("Progress photos", to: .photos) }
                LinkRow("Learn", to: .library)
            }
        }
    }
}

struct ScreenListView: View {
    let pillar: String

    var body: some View {
        ScreenView(.screens(of: pillar)) { rows, _ in
            Each(rows) { screen, status in
                let isSleep = status?.tracker.input == .sleep
                LinkRow(
                    screen.name, detail: screen.summary, value: status?.current?.description,
                    to: (isSleep ? status?.tracker.route : nil) ?? .screen(screen.id))
            }
        }
    }
}

struct WorkoutsView: View {
    private static let pageSize: Int = 30

    @State private var page: Int = 0

    var body: some View {
        ScreenView(.workouts(skipping: page * Self.pageSize, limit: Self.pageSize)) { found, _ in
            EditButtonRow("Add a workout", opens: .workout(nil))
            Each(found.lines) { line in
                EditButtonRow(
                    line.activity.name, detail: [line.when, line.activity.provider].line,
                    value: line.duration.description,
                    opens: .workout(line.activity.id))
            }
            PageButtons(page: $page, hasMore: found.hasMore)
        }
    }
}

struct PageButtons: View {
    @Binding var page: Int
    let hasMore: Bool

    var body: some View {
        if hasMore { Button("Older") { page += 1 } }
        if page > 0 { Button("Newer") { page -= 1 } }
    }
}
