import Foundation

/// A food's figures as someone copies them from a label: for a quick add, a correction, or a food of their own.
package struct LabelForm: Sendable {
    package enum Field {
        package static let name: String = "name"
        package static let brand: String = "brand"
        package static let barcode: String = "barcode"
        package static let basis: String = "basis"
        package static let unit: String = "unit"
        package static let sugar: String = "sugar"
        package static let sodium: String = "sodium"
        package static let proteinSource: String = "protein-source"
        package static let makes: String = "makes"

        package static func group(_ tracker: Tracker) -> String { "group-\(tracker.key)" }
    }

    private let context: PatientContext

    package init(_ context: PatientContext) { self.context = context }

    /// Labels outside the United States give grams of salt, of which 40% is sodium.
    package var sodium: (label: String, milligrams: Double) {
        context.profile.region == .us ? ("Sodium (mg)", 1) : ("Salt (g)", 400)
    }

    package var proteinSources: [ReferenceList.Option] {
        context.catalog.tracking.tracker(FoodShare.protein)?.details.first { $0.key == "source" }.map(
            context.catalog.tracking.options(of:)) ?? []
    }

    package func form(_ helping: Helping) -> Form {
        var form = Form([
            Field.name: helping.name, Field.brand: helping.brand ?? "", Field.basis: helping.size,
            Field.unit: helping.unit,
        ])
        for macro in Macro.allCases { form[macro.rawValue] = macro.amount(in: helping.nutrients)?.text(upTo: 2) ?? "" }
        form[Field.sugar] = helping.nutrients.sugar?.text(upTo: 2) ?? ""
        form[Field.sodium] = helping.nutrients.sodium.map { ($0 / sodium.milligrams).text(upTo: 2) } ?? ""
        for tracker in context.foodGroups {
            let amount = helping.groups.filter { $0.tracker == tracker.key }.sum(of: \.amount)
            form[Field.group(tracker)] = amount > 0 ? amount.text(upTo: 2) : ""
        }
        let sources = helping.groups.filter { $0.tracker == FoodShare.protein }.compactMap(\.source)
        form[Field.proteinSource] = sources.count == 1 ? sources[0] : ""
        return form
    }

    /// - Parameter old: Whatever the form does not change, or does not show, stays as it is here.
    package func helping(from form: inout Form, replacing old: Helping?, defaultName: String? = nil) -> Helping? {
        let name =
            form.text(Field.name, limit: 300, missing: defaultName == nil ? "Give it a name." : nil) ?? defaultName
        var amounts: [Macro: Double] = [:]
        for macro in context.macros {
            amounts[macro] = form.largeNumber(
                macro.rawValue, within: 0...(macro == .calories ? 20_000 : 2000), isWhole: macro == .calories)
        }
        if form.isValid, amounts.isEmpty { form.reject(context.macros[0].rawValue, "Enter at least one figure.") }
        var nutrients = Nutrients(
            calories: amounts[.calories], protein: amounts[.protein] ?? 0, carbs: amounts[.carbs] ?? 0,
            fat: amounts[.fat] ?? 0)
        nutrients.fiber = amounts[.fiber]
        nutrients.sugar = form.number(Field.sugar, within: 0...2000)
        nutrients.sodium = form.largeNumber(
            Field.sodium, within: 0...100_000 / sodium.milligrams, isWhole: sodium.milligrams == 1
        ).map { $0 * sodium.milligrams }
        let before = old.map(self.form) ?? Form()
        func isUnchanged(_ field: String) -> Bool { form[field] == before[field] }
        if let old, context.hidesCalories, context.macros.map(\.rawValue).allSatisfy(isUnchanged) {
            nutrients.calories = old.nutrients.calories
        }
        let shares = readGroups(from: &form, changing: old?.groups ?? [], before: before, protein: nutrients.protein)
        queryUnlikely(nutrients, typed: amounts, in: &form, before: before)
        guard form.isValid, let name else { return nil }
        var helping = old ?? Helping(name: name, nutrients: nutrients)
        (helping.name, helping.nutrients, helping.groups) = (name, nutrients, shares)
        return helping
    }

    /// - Parameter before: The form as it started. A group whose field is unchanged keeps its old shares.
    private func readGroups(from form: inout Form, changing old: [FoodShare], before: Form, protein: Double)
        -> [FoodShare]
    {
        var groups = old
        for tracker in context.foodGroups where form[Field.group(tracker)] != before[Field.group(tracker)] {
            let amount = form.number(Field.group(tracker), within: 0...30) ?? 0
            groups.removeAll { $0.tracker == tracker.key }
            if amount > 0 { groups.append(FoodShare(tracker: tracker.key, amount: amount)) }
        }
        let chosen = form[Field.proteinSource]
        if chosen != before[Field.proteinSource] || !chosen.isEmpty {
            groups.removeAll { $0.tracker == FoodShare.protein }
            if let source = proteinSources.first(where: { $0.id == chosen }) {
                groups.append(FoodShare(tracker: FoodShare.protein, source: source.id, amount: protein))
            }
        }
        return groups
    }

    /// Asks about figures that were changed, and are probably misread from the label.
    private func queryUnlikely(_ nutrients: Nutrients, typed: [Macro: Double], in form: inout Form, before: Form) {
        let changed: [Macro] = Macro.allCases.filter { [form] in form[$0.rawValue] != before[$0.rawValue] }
        let implied = Nutrients(calories: nil, protein: nutrients.protein, carbs: nutrients.carbs, fat: nutrients.fat)
            .calories
        let hasAllParts = typed[.protein] != nil && typed[.carbs] != nil && typed[.fat] != nil
        // A calorie is about 4.2 kilojoules.
        if changed.contains(.calories), let calories = typed[.calories], implied > 20, hasAllParts,
            (3.6...4.8).contains(calories / implied)
        {
            let converted = (calories / Nutrients.kilojoulesPerCalorie).text(upTo: 0)
            form.query(Macro.calories.rawValue, "That looks like kilojoules. In kcal it would be \(converted).")
        }
        guard form.isValid, context.macros.contains(where: { changed.contains($0) }) else { return }
        let firstField = context.macros[0].rawValue
        if nutrients.calories > 5000 || nutrients.protein > 400 {
            form.query(firstField, "That is more than most people eat in a day.")
        } else if nutrients.calories < implied / 2 - 20 {
            form.query(firstField, "The protein, carbs and fat alone come to about \(implied.text(upTo: 0)) kcal.")
        }
    }

    package func form(_ food: OwnFood) -> Form {
        var form = form(food.food.helping(of: nil))
        form[Field.barcode] = food.barcode ?? ""
        form[Field.makes] = food.makes?.text(upTo: 2) ?? ""
        return form
    }

    package func ownFood(_ id: UUID, from form: inout Form, replacing old: Helping?) -> OwnFood? {
        let brand = form.text(Field.brand, limit: 100)
        let basis = form.number(Field.basis, within: 0.01...5000, missing: "Enter the amount that the figures are for.")
        let barcode = form.read(Field.barcode) { (text) throws(InputProblem) in
            guard Barcode(text) != nil else { throw InputProblem("A barcode has 6 to 14 digits.") }
            return text.filter(\.isNumber)
        }
        let unit = ["g", "ml"].contains(form[Field.unit]) ? form[Field.unit] : "serving"
        guard let helping = helping(from: &form, replacing: old), let basis else { return nil }
        if unit == "g", !helping.nutrients.scaled(by: 100 / basis).isPossibleIn100Grams {
            form.reject(
                Field.basis,
                "\(basis.text(upTo: 2)) g of food cannot hold these figures. Check the amount that they are for.")
        }
        var food = OwnFood(id: id, name: helping.name, nutrients: helping.nutrients)
        food.brand = brand
        food.barcode = barcode
        food.basis = basis
        food.unit = unit
        food.groups = helping.groups
        return form.isValid ? food : nil
    }

    package func recipe(_ id: UUID, of ingredients: [Helping], replacing old: OwnFood?, from form: inout Form)
        -> OwnFood?
    {
        let name = form.text(Field.name, limit: 300, missing: "Give it a name.")
        let makes = form.number(Field.makes, within: 0.25...100, missing: "Enter how many.")
        guard let name, let makes else { return nil }
        // An app may have stored a recipe with figures and no ingredients.
        var recipe =
            old.flatMap { $0.ingredients.isEmpty ? $0 : nil }
            ?? OwnFood(id: id, name: name, nutrients: Nutrients(adding: []))
        recipe.name = name
        (recipe.makes, recipe.ingredients) = (makes, ingredients)
        return recipe
    }
}
