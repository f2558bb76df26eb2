import Foundation

extension Harvest {
    /// A provider's food is replaced a day at a time, so that two equal portions both stay and a deleted one goes.
    func add(
        food name: String, brand: String? = nil, amount: String? = nil, _ nutrients: Nutrients, meal: Meal?,
        at given: Moment, provider: String
    ) throws {
        let meal = meal ?? (given.hasTime ? Meal(nearest: Dial.time(of: given.clock)) : nil)
        var timed = given.hasTime ? given : Moment(given.day, seconds: (meal ?? .lunch).usualTime * 60, in: given.zone)
        timed.hasTime = given.hasTime
        let moment = try checked(timed)
        let grams = [nutrients.protein, nutrients.carbs, nutrients.fat, nutrients.fiber ?? 0, nutrients.sugar ?? 0]
        guard (0...19_999).contains(nutrients.calories), grams.allSatisfy((0...4999).contains),
            (0...199_999).contains(nutrients.sodium ?? 0)
        else {
            throw InputProblem("Its nutrients are more than anyone eats at once, or below zero.")
        }
        note("Food counts towards your score only on days that are marked complete.")
        func figure(_ value: Double?) -> JSON { JSON(value?.rounded(places: 2)) }
        try add(
            [
                "food_name": .string(name.stored(300)), "brand_name": JSON(brand?.stored(300)),
                "calories": .integer(Int(nutrients.calories.rounded())),
                "protein": figure(nutrients.protein), "carbs": figure(nutrients.carbs), "fat": figure(nutrients.fat),
                "fiber": figure(nutrients.fiber),
                "sugar": figure(nutrients.sugar), "sodium": figure(nutrients.sodium), "serving_size": "1",
                "serving_unit": "serving",
                "portion_name": JSON(amount?.stored(200)), "meal_type": JSON(meal?.rawValue),
                "logged_at": .string(moment.instant.iso8601),
                "time_zone": .string(context.name(of: moment.zone)), "provider": .string(provider),
            ], to: "food_logs", in: Slot(provider, "food", "\(moment.day)"), on: moment.day, as: "Foods")
    }
}

extension Meal {
    /// Diaries let people name their own meals.
    init?(named name: String?) {
        let names: [(Meal, [String])] = [
            (.snack, ["snack"]), (.breakfast, ["breakfast", "fruhstuck"]), (.lunch, ["lunch", "mittag"]),
            (.dinner, ["dinner", "supper", "abend"]),
        ]
        guard let folded = name?.folded, let meal = names.first(where: { $1.contains { folded.contains($0) } })?.0
        else { return nil }
        self = meal
    }
}
