import HTTPServer
import WellPathAPI
import WellPathScreens

/// Choosing what to set a goal for, and setting it.
struct ClinicianGoalPage {
    private typealias Field = GoalForm.Field

    let request: PageRequest
    let chart: StaffView

    private var context: PatientContext { request.context }

    init(request: PageRequest, chart: StaffView) throws {
        guard chart.isClinician else { throw PageError.forClinicians }
        self.request = request
        self.chart = chart
    }

    func choose() -> Response {
        if let chosen = request.query["for"] { return request.redirect(to: .clinicianGoal(chosen)) }
        let trackers = context.catalog.pillars.html {
            optionGroup($0.name, context.screens(of: $0).flatMap(\.trackers).map { ($0.key, $0.name) })
        }
        let field = Form().field(
            "for", "A result, a measurement or a habit",
            #"<select id="for" name="for">\#(context.markerOptions)\#(trackers)</select>"#)
        return respond(
            "Set a goal", card(nil, queryForm(to: .clinicianGoals, "\(field)\(submit("Next"))")), form: Form())
    }

    func edit(_ key: String) async throws -> Response {
        let goal = try ClinicianGoalForm(for: key, in: context)
        let existing = try await context.clinicianGoals().first { $0.subjectKey == key }
        var form = request.form(startingFrom: goal.form(of: existing))
        if request.isSubmitting {
            let isSaved =
                request.intent == "delete"
                ? await request.save(SetGoal(subjectKey: key), from: &form)
                : await request.save(goal.action(from: &form, replacing: existing), from: &form)
            if isSaved { return request.redirect(to: .overview, .saved) }
        }
        let latest = try await context.newestResults().flatMap(\.lines).filter { $0.marker?.key == key }
        return draw(goal, isSet: existing != nil, latest: latest, form)
    }

    private func draw(_ goal: ClinicianGoalForm, isSet: Bool, latest: [ReadingLine], _ form: Form) -> Response {
        let unit = goal.unitText.isEmpty ? "" : " (\(goal.unitText))"
        let period = form.radios(
            Field.per, "For each", [(Grain.day.rawValue, "Day"), (Grain.week.rawValue, "Week")], isInline: true)

        let word = form.field(
            ClinicianGoalForm.noteField, "A word to the patient (optional)",
            hint: "\(chart.delivery) A goal does not change their score.",
            form.textArea(ClinicianGoalForm.noteField))
        let fields: HTML = """
            <div class="pair close">\(form.numberField(Field.atLeast, "At least" + unit))\
            \(form.numberField(Field.atMost, "At most" + unit))</div>\
            \(if: goal.asksPeriod, period)\(word)\
            \(submit("Save goal"))
            """
        let end = request.deletion(
            "End this goal", warning: "The patient will no longer see it.", confirm: "Yes, end it")
        let content: HTML = """
            \(list(nil, latest.map { $0.summaryRow(in: context) }))\(card(nil, request.element(form, fields)))\(if: isSet, end)
            """
        return respond("Goal for \(goal.title)", content, form: form)
    }

    private func respond(_ title: String, _ content: HTML, form: Form) -> Response {
        request.show(
            Page(title: title, section: .patients, back: (.overview, "Overview"), content: narrow(content)),
            form: form)
    }
}
