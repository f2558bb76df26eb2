import HTTPServer
import WellPathCore
import WellPathScreens

struct FoodGoalsPage {
    let request: PageRequest

    private var context: PatientContext { request.context }

    func show() async throws -> Response {
        guard !context.hasEatingDisorder else {
            let advice: HTML = """
                <p>Given your profile, counting towards a goal could do harm. \
                Your care team can help you choose what to aim for.</p>
                """
            return request.show(context.foodPage("Daily goals", back: (.food, "Food"), card(nil, advice)))
        }
        let goals = try await FoodGoals(context)
        var form = request.form(startingFrom: goals.form)
        if request.isSubmitting, await request.save(goals.action(from: &form), from: &form) {
            return request.redirect(to: .food, .saved)
        }
        return draw(goals, form)
    }

    private func draw(_ goals: FoodGoals, _ form: Form) -> Response {
        let reasons: [Macro: String] = [
            .calories: goals.isLosingWeight
                ? "Calories are up to 600 under what would keep your weight steady, for your weight goal."
                : "Calories are what we estimate would keep your weight steady.",
            .protein: "Protein is 0.8 g for each kilogram of you, the US recommended dietary allowance.",
            .carbs: "Carbs are half of what you eat, which is our choice.",
            .fat: "Fat is 30% of it, which is our choice.",
            .fiber: context.words("Fibre is the WHO's least amount for adults."),
        ]
        let limits: [NutrientLimit: String] = [
            .sodium: "Sodium is the limit in the US Dietary Guidelines.",
            .sugars: "Sugars are the reference amount on British labels, which counts those in fruit and milk.",
            .saturatedFat: "Saturated fat is a tenth of a day's energy, as the US Dietary Guidelines advise.",
        ]
        let sentences =
            context.macros.filter { goals.suggested[$0] != nil }.compactMap { reasons[$0] }
            + NutrientLimit.allCases.filter { goals.suggestedLimit(of: $0) != nil }.compactMap { limits[$0] }
        let explained = sentences.joined(separator: " ")
        let controls: HTML = "\(form.fields(goals.group))\(submit("Save goals"))"
        let unsuited = "Given your profile, general goals may not suit you. Your care team can set some that do."
        let suggestions = prose([("Our suggestions", explained.isEmpty ? unsuited : explained)])
        let content: HTML = "\(card(nil, request.element(form, controls)))\(suggestions)"
        return request.show(context.foodPage("Daily goals", back: (.food, "Food"), content), form: form)
    }
}
