import SwiftUI
import WellPathClient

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
