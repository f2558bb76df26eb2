import Foundation

extension EntryForm {
    /// Up to this many options are shown side by side, to be chosen with one tap.
    private static let inlineOptions: Int = 4

    func controls(_ form: Form, in context: PatientContext) -> HTML {
        let day = form.input(Field.day, type: "date")
        let time = form.input(Field.time, type: "time")
        let details = context.details(of: tracker).html {
            control(for: $0, form, options: context.catalog.tracking.options(of: $0))
        }
        let notes = form.field(Field.notes, "Notes (optional)", form.textArea(Field.notes))
        guard tracker.input == .sleep else {
            let when: HTML = """
                <div class="pair close">\(form.field(Field.day, "Date", day))\
                \(form.field(Field.time, "Time", time))</div>
                """
            return "\(card(nil, "\(amount(form))\(details)"))\(card(nil, "\(when)\(notes)"))"
        }
        let times: HTML = """
            <div class="pair close">\
            \(form.field(Field.bedtime, "Went to bed", form.input(Field.bedtime, type: "time")))\
            \(form.field(Field.time, "Got up", time))</div>\
            \(form.field(Field.day, "Day you got up", hint: "Naps go here too.", day))
            """
        let help = hintLine(tracker.help)
        return """
            \(card(nil, times))\
            \(card("If you know them", #"\#(help)<div class="setting-rows">\#(details)</div>\#(notes)"#))
            """
    }

    private func amount(_ form: Form) -> HTML {
        switch tracker.input {
        case .rating:
            return form.radios(Field.amount, "\(tracker.prompt)", hint: tracker.help, scale, isInline: true)
        case .duration:
            return """
                <fieldset class="field"><legend>\(tracker.prompt)</legend>\(hintLine(tracker.help))\
                <div class="pair close">\
                \(form.field(Field.hours, "Hours", form.input(Field.hours, attributes: decimalKeys)))\
                \(form.field(Field.amount, "Minutes", form.input(Field.amount, attributes: "\(decimalKeys) autofocus")))</div></fieldset>
                """
        default:
            let unit: HTML =
                tracker.units.count > 1
                ? form.select(
                    Field.unit, tracker.units.map { ($0.symbol, $0.symbol) }, attributes: #"aria-label="Unit""#)
                : #"<span class="unit">\#(tracker.referenceUnit.symbol)</span>"#
            let input = form.input(
                Field.amount, attributes: "\(decimalKeys)\(if: tracker.input == .numeric, " autofocus")")
            return form.field(
                Field.amount, tracker.prompt, hint: tracker.help,
                #"<div class="reading-fields">\#(input)\#(unit)</div>\#(form.message(Field.unit))"#)
        }
    }

    private func control(for detail: Tracker.Detail, _ form: Form, options: [ReferenceList.Option]) -> HTML {
        let field = Field.detail(detail)
        let choices: [Form.Choice] = options.map { ($0.id, $0.name) }
        if detail.isMultiple {
            let boxes = options.html { form.checkbox(Field.option($0.id, of: detail), $0.name) }
            return """
                <fieldset class="field"><legend>\(detail.label)</legend><div class="choices inline">\
                \(boxes)</div></fieldset>
                """
        }
        if detail.list == nil {
            return form.field(
                field, detail.label,
                form.input(field, attributes: detail.range == nil ? "" : decimalKeys))
        }
        guard options.count > Self.inlineOptions else {
            return form.radios(
                field, "\(detail.label)", choices + (detail.isRequired ? [] : [("", "Not given")]), isInline: true)
        }
        return form.field(
            field, detail.label, form.select(field, [("", detail.isRequired ? "Choose…" : "Not given")] + choices))
    }
}

extension Visit {
    /// One tap that logs a prepared entry.
    func quickButton(
        _ title: String, detail: String = "", fields: Form, for tracker: Tracker, subject: String,
        returningTo path: String
    ) -> HTML {
        var fields = fields
        fields[Self.requestField] = UUID().uuidString
        return postButton(
            "\(title)\(if: !detail.isEmpty, "<small>\(detail)</small>")",
            to: "\(tracker.path)/log".adding("return", path), fields: fields,
            class: "button",
            label: [title, detail, subject].filter { !$0.isEmpty }.joined(separator: ", "))
    }

    func quickButton(_ usual: UsualEntry, for tracker: Tracker, returningTo path: String) -> HTML {
        quickButton(
            usual.title, detail: usual.detail, fields: usual.fields, for: tracker, subject: tracker.name,
            returningTo: path)
    }
}
