import Foundation

/// Changing or deleting a line of the diary.
struct FoodLogPage {
    let visit: Visit
    let log: FoodLog

    private var context: PatientContext { visit.context }
    private var back: (path: String, title: String) { (log.localDay.diaryPath, "Food") }

    func amount() async throws -> Response {
        if visit.intent == "delete" {
            try await context.backend.perform(DeleteFood(id: log.id))
            return visit.redirect(to: (visit.returnPath ?? back.path).adding("entry", log.id.sqlText), .removed)
        }
        let found = try await context.backend.answer(FindFood(id: log.foodId ?? ""))
        guard let amount = AmountForm(found.food, old: log.helping) else { throw NotFound() }
        var form = amount.initial
        form[MealForm.dayField] = log.localDay.description
        form[MealForm.mealField] = log.mealType?.rawValue ?? ""
        if visit.isSubmitting {
            form = visit.guest.form
            if let helping = amount.helping(from: &form), let place = MealForm(&form, in: context),
                await visit.save(
                    UpdateFood(id: log.id, helping: helping, day: place.day, meal: place.meal), from: &form)
            {
                return visit.redirect(to: place.day.diaryPath, .saved)
            }
        }
        let fields: HTML = """
            \(amount.html(form, in: context))\
            \(card(nil, form.mealFields(today: context.today, noMeal: log.mealType == nil ? "None" : nil)))\
            <a class="link" href="/food/log/\(log.id.sqlText)/figures">Correct its name, figures or food groups</a>\
            \(saveOrDelete)
            """
        return visit.show(context.foodPage(log.foodName, back: back, visit.element(form, fields)), form: form)
    }

    func figures() async throws -> Response {
        let label = LabelForm(context)
        var form = visit.form(startingFrom: label.form(log.helping))
        if visit.isSubmitting, var helping = label.helping(from: &form, replacing: log.helping) {
            // It is no longer the listed food, whose figures a change of measure would bring back.
            if helping != log.helping { helping.foodId = nil }
            if await visit.save(
                UpdateFood(id: log.id, helping: helping, day: log.localDay, meal: log.mealType), from: &form)
            {
                return visit.redirect(to: back.path, .saved)
            }
        }
        var one = log.helping
        one.servings = 1
        let details = card(
            nil,
            """
            \(form.field(LabelForm.Field.name, "Name", form.input(LabelForm.Field.name)))\
            <p class="caption">For \(one.amountText)</p>\(label.figures(form, in: context))
            """)
        let fields: HTML = """
            \(details)\
            \(label.groups(form, in: context))\(actionBar(submit("Save changes")))
            """
        return visit.show(context.foodPage("Correct this food", back: back, visit.element(form, fields)), form: form)
    }
}
