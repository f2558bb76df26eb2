import Foundation
import HTTPServer
import WellPathAPI
import WellPathScreens

/// One plan: what it asks, how well it was kept, and what changed.
struct PlanPage {
    let request: PageRequest

    private var context: PatientContext { request.context }

    func show(_ id: UUID) async throws -> Response {
        let screen = try await PlanScreen(id, in: context)
        var form = screen.reminderForm
        switch request.intent {
        case "stop", "done":
            try await context.backend.perform(StopPlan(id: id, isDone: request.intent == "done"))
            return request.redirect(to: .plan(id), .saved)
        case "delete":
            try await context.backend.perform(DeletePlan(id: id))
            return request.redirect(to: .progress, .gone)
        case "remind":
            form = request.form
            if await request.save(screen.reminder(from: &form), from: &form) {
                return request.redirect(to: .plan(id), .saved)
            }
        default: break
        }
        return draw(screen, form)
    }

    private func draw(_ screen: PlanScreen, _ form: Form) -> Response {
        let line = screen.line
        let content: HTML = """
            \(alertBox(screen.isLosingTooFast ? PlanScreen.tooFast : nil))<div class="columns even top">\
            <div class="stack">\(summary(screen))\(weeks(line))</div>\
            <div class="stack">\(answer(screen))\(context.comparisonList("Before and after", screen.comparisons))\
            \(if: request.isOwn, controls(screen, form))</div></div>
            """
        return request.show(
            Page(
                title: line.title, section: .score, back: (.progress, ProgressPage.title),
                tint: line.color, content: content),
            form: form)
    }

    private func summary(_ screen: PlanScreen) -> HTML {
        let line = screen.line
        let plan = line.plan
        let done = request.postButton(
            "Mark as done", to: request.route, fields: Form(["intent": "done"]), class: "button")
        let log = line.item.html { button("Log it", to: $0.loggingRoute(in: context)) }
        let pause = line.pause.html { #"<p class="problem">\#($0)</p>"# }
        return """
            <section class="card plan"><p class="note">\(line.standing)</p>\(line.record.html { "<h2>\($0)</h2>" })\(pause)\
            \(factList(class: "plan-facts", screen.facts(in: context)))\(screen.advice.html { "<p>\($0)</p>" })\
            \(if: line.isActive, plan.goalForm == nil ? done : log)</section>
            """
    }

    private func weeks(_ line: PlanLine) -> HTML {
        let weeks = line.progress.weeks.enumerated().map { index, week -> (mark: HTML, row: ListRow) in
            let (label, tone) = line.verdict(on: week)
            return (
                #"<li class="\#(tone.rawValue)">\#(week.outcome == .kept ? Icon.check.html : "\(index + 1)")</li>"#,
                ListRow(
                    title: "Week \(index + 1)", detail: "\(line.text(of: week))", trailing: badge(label, tone: tone))
            )
        }
        guard !weeks.isEmpty else { return "" }
        let ahead =
            line.isRunning
            ? (weeks.count..<max(weeks.count, line.plan.weekCount)).html { #"<li class="ahead">\#($0 + 1)</li>"# } : ""
        return """
            <section class="card"><ol class="weeks" aria-hidden="true">\(weeks.html(\.mark))\(ahead)</ol>\
            <details class="smaller"><summary>Week by week</summary><ul class="list flat">\(weeks.reversed().html(\.row.html))</ul></details></section>
            """
    }

    /// For a plan about a question.
    private func answer(_ screen: PlanScreen) -> HTML {
        guard let subject = screen.subject, let question = subject.question, let aim = screen.aim else { return "" }
        let change = screen.laterAnswer.map { $0 == aim.from ? "Still: \($0)" : "\(aim.from) → \($0)" }
        guard change != nil || !screen.line.isRunning else { return "" }
        let detail = change ?? "It was “\(aim.from)”. Answer again to see what changed."
        return list("What changed", [ListRow(route: subject.route, title: question.topic, detail: "\(detail)")])
    }

    private func controls(_ screen: PlanScreen, _ form: Form) -> HTML {
        guard screen.line.isRunning else {
            let ticks =
                screen.line.tracker?.isOwn == true ? " The days that you ticked off go to Recently deleted." : ""
            let deletion = request.deletion(
                "Delete this plan", warning: "It is deleted for good.\(ticks) Your results stay.")
            return "\(button("Choose your next step", to: .steps))\(deletion)"
        }
        let fields: HTML = """
            \(form.fields(screen.reminderControls))\
            <p class="hint">It is sent only once you have \(link("chosen a way", to: .reminders)) to get reminders.</p>\
            \(submit("Save", intent: "remind"))
            """
        let time = screen.line.plan.remindAt == nil ? "No reminder" : "Reminder"
        let stop = request.deletion(
            "Stop this plan", warning: "It ends today, and stays among your earlier plans.", confirm: "Yes, stop it",
            intent: "stop")
        return "\(foldingCard(time, request.element(form, fields), isOpen: !form.isValid))\(stop)"
    }
}
