// The pieces that the food pages share.

extension Macro {
    var color: String {
        switch self {
        case .calories: "green"
        case .protein: "blue"
        case .carbs: "orange"
        case .fat: "yellow"
        case .fiber: "teal"
        }
    }
}

extension PatientContext {
    func row(for helping: Helping, path: String?, note: String? = nil) -> ListRow {
        ListRow(
            path: path, title: helping.name,
            detail: "\([helping.brand, helping.amountText, note].compactMap { $0 }.joined(separator: " · "))",
            trailing: figure(headline(of: helping.total)))
    }

    /// The figures of an amount of food. A script keeps them in step with an `AmountForm`.
    func nutrientGrid(_ nutrients: Nutrients) -> HTML {
        let figures = macros.html { macro in
            let amount = macro.amount(in: nutrients).map(macro.quantity)
            return """
                <div class="meter tint-\(macro.color)\(if: macro == .calories, " leading")" \
                data-macro="\(macro.rawValue)"><dt>\(macro.title)</dt>\
                <dd>\(amount.map(figure) ?? #"<span class="note">Not listed</span>"#)</dd></div>
                """
        }
        return #"<dl class="meters">\#(figures)</dl>"#
    }

    func foodPage(_ title: String, back: (path: String, title: String), _ content: HTML) -> Page {
        Page(
            title: title, section: .food, back: back, tint: "green", content: narrow(content))
    }
}

extension AmountForm {
    /// The amount and measure, over what they come to.
    func html(_ form: Form, in context: PatientContext) -> HTML {
        var scratch = form
        let current = helping(from: &scratch) ?? measures[0].helping
        let select = form.select(Field.measure, measures.map { ($0.id, $0.title) }) { choice in
            let helping = measures.first { $0.id == choice.value }?.helping
            let one = helping?.nutrients
            let figures = context.macros.compactMap { macro in
                one.flatMap(macro.amount(in:)).map { "\(macro.rawValue)=\($0)" }
            }
            return #" data-size="\#(helping?.size)" data-figures="\#(figures.joined(separator: "&"))""#
        }
        let groups = context.groups(in: current.shares).map { $0.tracker.name.lowercased() }
        return """
            <section class="card amount"><div class="measure">\
            \(form.field(Field.amount, "Amount", form.input(Field.amount, attributes: decimalKeys)))\
            \(form.field(Field.measure, "Measure", select))</div>\(context.nutrientGrid(current.total))\
            \(if: !groups.isEmpty, #"<p class="note">Also counts towards: \#(groups.joined(separator: ", ")).</p>"#)\
            </section>
            """
    }
}

extension LabelForm {
    func figures(_ form: Form, in context: PatientContext) -> HTML {
        let fields =
            context.macros.map { ($0.rawValue, "\($0.title) (\($0.unit))") } + [
                (Field.sugar, "Sugars (g)"), (Field.sodium, sodium.label),
            ]
        return #"<div class="pair close">\#(fields.html { form.numberField($0, $1) })</div>"#
    }

    /// Folded away, since most people will not need it.
    func groups(_ form: Form, in context: PatientContext) -> HTML {
        let names = context.foodGroups.map(Field.group) + [Field.proteinSource]
        let source = form.select(
            Field.proteinSource, [("", "Mixed or unknown")] + proteinSources.map { ($0.id, $0.name) })
        return """
            <details class="card panel"\(if: names.contains { !form[$0].isEmpty }, " open")>\
            <summary>Food groups\(Icon.next.html)</summary><div class="stack">\
            <p class="hint">The servings of each in this amount. They go to your trackers.</p>\
            <div class="pair close">\(context.foodGroups.html { form.numberField(Field.group($0), $0.name) })</div>\
            \(form.field(Field.proteinSource, "Protein is mainly from", source))</div></details>
            """
    }
}

extension Form {
    /// - Parameter noMeal: What to call having none, where that is a choice.
    func mealFields(today: Day, noMeal: String? = nil) -> HTML {
        let meals = (noMeal.map { [("", $0)] } ?? []) + Meal.allCases.map { ($0.rawValue, $0.title) }
        return """
            <div class="pair close">\
            \(field(MealForm.dayField, "Day", input(MealForm.dayField, type: "date", attributes: #"max="\#(today.description)""#)))\
            \(field(MealForm.mealField, "Meal", select(MealForm.mealField, meals)))</div>
            """
    }
}
