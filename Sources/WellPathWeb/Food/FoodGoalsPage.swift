struct FoodGoalsPage {
    let visit: Visit

    private var context: PatientContext { visit.context }

    func show() async throws -> Response {
        guard !context.hasEatingDisorder else {
            let advice: HTML = """
                <p>Given your profile, counting towards a goal could do harm. \
                Your care team can help you choose what to aim for.</p>
                """
            return visit.show(context.foodPage("Daily goals", back: ("/food", "Food"), card(nil, advice)))
        }
        let goals = try await FoodGoals(context)
        var form = visit.form(startingFrom: goals.form)
        if visit.isSubmitting, await visit.save(goals.action(from: &form), from: &form) {
            return visit.redirect(to: "/food", .saved)
        }
        let fields = context.macros.html { macro in
            let suggestion = goals.suggested[macro].html { #" placeholder="\#(whole: $0)""# }
            return form.field(
                macro.rawValue, "\(macro.title) (\(macro.unit))",
                form.input(macro.rawValue, attributes: "\(decimalKeys)\(suggestion)"))
        }
        let reasons: [Macro: String] = [
            .calories: "Calories are what we estimate would keep your weight steady.",
            .protein: "Protein is 0.8 g for each kilogram of you, the US recommended dietary allowance.",
            .carbs: "Carbs are half of what you eat, which is our choice.",
            .fat: "Fat is 30% of it, which is our choice.",
            .fiber: "Fibre is the WHO's least amount for adults.",
        ]
        let explained = context.macros.filter { goals.suggested[$0] != nil }.compactMap { reasons[$0] }.joined(
            separator: " ")
        let hint = hintLine(
            """
            Leave a goal empty to use our suggestion, if we have one. \
            Protein and fibre share their goals with their trackers. Goals do not change your score.
            """)
        let controls: HTML = #"<div class="pair close">\#(fields)</div>\#(hint)\#(submit("Save goals"))"#
        let unsuited = "Given your profile, general goals may not suit you. Your care team can set some that do."
        let suggestions = prose([("Our suggestions", explained.isEmpty ? unsuited : explained)])
        let content: HTML = "\(card(nil, visit.element(form, controls)))\(suggestions)"
        return visit.show(context.foodPage("Daily goals", back: ("/food", "Food"), content), form: form)
    }
}
