/// The pinned trackers, each a tap from being logged.
struct TodayPage {
    let visit: Visit

    func show() async throws -> Response {
        let context = visit.context
        if visit.isSubmitting {
            guard let day = Day(visit.guest.form["day"]) else { throw NotFound() }
            try await context.backend.perform(MarkDay(day: day, isComplete: visit.guest.form["complete"] == "yes"))
            return .redirect(to: "/today")
        }
        let screen = try await TodayScreen(context)
        let browse = button("Pin more trackers", to: "/browse", isQuiet: true)
        let tiles: HTML =
            screen.rows.isEmpty
            ? emptyState(
                .today, "Nothing is pinned",
                visit.wording(
                    "Open any tracker and pin it, to log it here with one tap.",
                    inChart: "Every tracker is under Browse."),
                actions: browse)
            : #"<div class="cards">\#(screen.rows.html(tile))</div>"#
        let days = screen.foodDays.map { day, title, isComplete in
            let toggle = visit.postButton(
                isComplete ? "Undo" : "Mark complete", to: "/today",
                fields: Form(["day": day.description, "complete": isComplete ? "no" : "yes"]),
                class: "button quiet", label: "\(title): \(isComplete ? "undo" : "mark complete")")
            return ListRow(
                icon: isComplete ? .check : nil, title: title, detail: "\(isComplete ? "Complete" : context.text(day))",
                trailing: toggle)
        }
        let foodDays = list(
            "Is all your food logged?", visit.chart == nil ? days : [],
            note: "Food counts towards your score only on complete days, so a half-logged day does no harm.")
        let content: HTML = """
            \(context.noticeCards { $0.urgency == .today })\(tiles)<div class="narrow">\(foodDays)\
            \(if: !screen.rows.isEmpty && visit.chart == nil, browse)</div>
            """
        return visit.show(Page(title: "Today", section: .today, content: content))
    }

    private func tile(_ status: TrackerStatus, _ usual: UsualEntry?) -> HTML {
        let tracker = status.tracker
        let log = "\(tracker.path)/log".adding("return", "/today")
        let other: HTML = #"<a class="button quiet" href="\#(log)" aria-label="Log \#(tracker.name)">Log…</a>"#
        return """
            <section class="card standing tint-\(visit.context.pillar(of: tracker)?.color ?? "accent")" \
            id="\(tracker.key)">\
            <h2><a class="card-link" href="\(tracker.path)">\(tracker.name)\
            <span class="note">\(status.periodText)</span>\(Icon.next.html)</a></h2>\
            \(status.html)<div class="actions">\
            \(usual.html { visit.quickButton($0, for: tracker, returningTo: "/today") })\
            \(other)</div></section>
            """
    }
}
