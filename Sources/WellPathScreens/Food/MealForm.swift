/// The day and meal that food goes to.
package struct MealForm: Sendable {
    package static let dayField: String = "day"
    package static let mealField: String = "meal"

    package let day: Day
    package let meal: Meal?

    package init?(_ form: inout Form, in context: PatientContext) {
        let day = form.day(Self.dayField, notAfter: context.today, born: context.profile.birthDate)
        meal = form.choice(Self.mealField)
        guard let day, form.isValid else { return nil }
        self.day = day
    }
}
