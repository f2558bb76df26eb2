import Foundation

/// The screens that are more than a chart: screenings that are due, and medicines.
struct CarePanel {
    let visit: Visit
    let tracker: Tracker

    private var context: PatientContext { visit.context }

    func html(for screen: Screen) async throws -> HTML {
        switch screen.panel {
        case .screenings: try await screenings(at: screen.path)
        case .medications: try await medications(at: screen.path)
        case nil: ""
        }
    }

    private func screenings(at path: String) async throws -> HTML {
        guard context.hasProfile else {
            return emptyState(
                .person, "What is due depends on you", "Give your age and sex to see it.",
                actions: button("About you", to: "/profile"))
        }
        let rows = try await ScreeningPlan(context, tracker: tracker).lines.map { line in
            let (label, tone) = line.badge(in: context)
            let log = "\(tracker.path)/log".adding("return", path).adding(
                Screening.detailKey, line.screening.tests.first?.id ?? "")
            return ListRow(
                path: log, title: line.screening.name,
                detail:
                    #"\#(badge(label, tone: tone))<span class="reason">\#(line.detail(in: context))</span>Guideline: \#(line.screening.guideline)"#
            )
        }
        return list("For your age and sex", rows, note: ScreeningPlan.caveat + " Choose one to record it.")
    }

    private func medications(at path: String) async throws -> HTML {
        let medications = try await MedicationList(context, tracker: tracker)
        let add = button("Add a medicine", to: "/medications/\(UUID().sqlText)", isQuiet: true)
        guard !medications.current.isEmpty || !medications.past.isEmpty else {
            return emptyState(
                .add, "No medicines listed",
                "List them to tick off doses, and to see on your lab charts when each began.", actions: add)
        }
        let current = medications.current.map { medication, taken, dose in
            let count = medication.timesPerDay.map { "\(taken) of \($0) taken today" } ?? "\(taken) taken today"
            let edit: HTML = #" · <a href="/medications/\#(medication.id.sqlText)">Edit</a>"#
            return ListRow(
                title: medication.name,
                detail:
                    #"\#([medication.dose, count].compactMap { $0 }.joined(separator: " · "))\#(if: visit.chart == nil, edit)"#,
                trailing: taken >= medication.timesPerDay ?? .max
                    ? badge("Done today", tone: .good)
                    : visit.quickButton(
                        "Log dose", fields: dose, for: tracker, subject: medication.name, returningTo: path,
                        isQuiet: false))
        }
        let past = medications.past.map {
            ListRow(
                path: "/medications/\($0.id.sqlText)", title: $0.name,
                detail: "\(context.text($0.startedOn)) to \($0.endedOn.map(context.text))")
        }
        return #"\#(list("Your medicines", current))\#(list("Stopped", past))<div class="actions">\#(add)</div>"#
    }
}

/// Adding or changing one medicine. A new one already has its id in the address, so saving twice adds it once.
struct MedicationPage {
    let visit: Visit

    func edit(_ text: String) async throws -> Response {
        typealias Field = MedicationForm.Field
        let context = visit.context
        guard let id = UUID(uuidString: text),
            let screen = context.catalog.tracking.screens.first(where: { $0.screen.panel == .medications })?.screen
        else { throw NotFound() }
        let existing = try await context.medications().first { $0.id == id }
        var form =
            visit.guest.isSubmitting
            ? visit.guest.form
            : MedicationForm.form(of: existing ?? Medication(id: id, name: "", startedOn: context.today))
        if visit.guest.isSubmitting {
            let isSaved =
                form["intent"] == "delete"
                ? await visit.save(DeleteMedication(id: id), from: &form)
                : await visit.save(MedicationForm.action(from: &form, id: id, today: context.today), from: &form)
            if isSaved { return visit.redirect(to: screen.path, .saved) }
        }
        let fields: HTML = """
            \(form.field(Field.name, "Name", form.input(Field.name)))\(form.field(Field.dose, "Dose (optional)", form.input(Field.dose)))\
            \(form.field(Field.timesPerDay, "Times a day", hint: "Leave it empty for one that you take as needed.", form.input(Field.timesPerDay, attributes: #"inputmode="numeric""#)))\
            <div class="pair">\(form.field(Field.startedOn, "Started", form.input(Field.startedOn, type: "date")))\
            \(form.field(Field.endedOn, "Stopped (optional)", form.input(Field.endedOn, type: "date")))</div>\(submit("Save"))
            """
        let delete = visit.deletion(
            "Remove from the list", warning: "It will no longer be marked on your charts. Logged doses stay.")
        let content: HTML =
            #"<div class="narrow">\#(card(nil, visit.element(form, fields)))\#(if: existing != nil, delete)</div>"#
        let tint = context.catalog.pillar(screen.pillar)?.color ?? "accent"
        return visit.show(
            Page(
                title: existing?.name ?? "Add a medicine", section: .browse, back: (screen.path, screen.name),
                tint: tint, content: content), form: form)
    }
}
