import Foundation

/// Where staff start in a chart: what needs attention, where the patient stands, and the practice's goals and notes.
struct OverviewPage {
    static let path: String = "/chart"

    let visit: Visit
    let chart: OpenChart

    var context: PatientContext { visit.context }

    func show() async throws -> Response {
        var form: Form = Form()
        var link: HTML = ""
        let sent = visit.guest.form
        let isUnclaimed = try await chart.isUnclaimed
        switch visit.intent {
        case "acknowledge":
            try await context.backend.perform(AcknowledgeAlert(key: sent["key"]))
            return visit.redirect(to: Self.path, .acknowledged)
        case "note":
            form = sent
            let note = form.text("note", limit: 5000, missing: "Write the note first.").map {
                AddNote(id: visit.requestID, body: $0)
            }
            if await visit.save(note, from: &form) {
                return visit.redirect(to: Self.path, isUnclaimed ? .saved : .noted)
            }
        case "delete-note":
            try await context.backend.perform(DeleteNote(id: UUID(uuidString: sent["id"]) ?? UUID()))
            return visit.redirect(to: Self.path, .gone)
        case "invite":
            link = try await context.backend.answer(InvitePatient(knownAs: nil)).card(
                for: chart.consent.knownAs, in: context)
        default: break
        }
        let care = try await CareScreen(context)
        let alerts = try await context.backend.answer(ListAlerts())
        let actions: HTML = """
            <div class="actions entry-ways">\(button("Add a lab report", to: "/add/labs"))\
            \(button("Add measurements", to: "/add/measurements", isQuiet: true))\
            \(button("Enter answers", to: "/questions", isQuiet: true))\
            \(button("Import a file", to: ImportsPage.uploadPath, isQuiet: true))</div>
            """
        let content: HTML = """
            \(link)\(actions)<div class="columns reversed overview"><div class="stack">\(alertLists(alerts))</div>\
            <div class="stack beside">\(try await latest())\(try await about(isUnclaimed: isUnclaimed))</div>\
            <div class="stack">\(goals(care.goals))\
            \(notes(care.notes, form: form, isUnclaimed: isUnclaimed))</div></div>
            """
        return visit.show(Page(title: "Overview", section: .patients, content: content), form: form)
    }

    /// The score and the vital signs. A hidden weight stays off this page, which the patient may well see on a desk.
    private func latest() async throws -> HTML {
        let overall = try await context.scores()[ScoreRow.overallScope]
        let score = ListRow(
            path: "/", title: "WellPath score", detail: "\(whole: (overall?.coverage ?? 0) * 100)% coverage",
            trailing: overall?.points.map { #"<span class="figure">\#(whole: $0 / 10)<small> / 100</small></span>"# }
                ?? #"<span class="note">No score yet</span>"#)
        let lines = try await ResultsScreen(context).sections.flatMap(\.lines)
        let vitals = VisitReport.vitals.filter { $0 != "weight" || !chart.patientHidesWeight }.compactMap { key in
            lines.first { $0.marker?.key == key }?.summaryRow(in: context)
        }
        return list("Latest", [score] + vitals)
    }

    private func goals(_ lines: [GoalLine]) -> HTML {
        let rows = lines.map { line in
            var row = line.listRow
            if chart.isClinician {
                row.path = "/goals/\(line.goal.subjectKey)"
            }
            return row
        }
        return list(
            "Goals", rows + (chart.isClinician ? [ListRow(path: "/goals", icon: .add, title: "Set a goal")] : []))
    }

    private func notes(_ notes: [ClinicianNote], form: Form, isUnclaimed: Bool) -> HTML {
        let delivery = OpenChart.delivery(isUnclaimed: isUnclaimed)
        let fields: HTML = """
            \(Visit.requestInput)\
            \(form.field("note", "New note", hint: delivery, form.textArea("note", rows: 3)))\
            \(submit("Add note", intent: "note"))
            """
        let cards = notes.html { note in
            let delete = visit.postButton(
                "Yes, delete it", to: Self.path, fields: Form(["intent": "delete-note", "id": note.id.sqlText]),
                class: "button danger")
            let deletion: HTML = """
                <details class="asks"><summary class="link">Delete</summary>\
                <p class="note">This note goes for the patient too, and no copy is kept.</p>\
                \(delete)</details>
                """
            return note.card(
                in: context, more: chart.isClinician && note.authorId == chart.access.staff.id ? deletion : "")
        }
        guard chart.isClinician || !notes.isEmpty else { return "" }
        return """
            <section class="group"><h2>Notes</h2>\
            \(if: chart.isClinician, card(nil, visit.element(form, fields)))\(cards)</section>
            """
    }

    private func about(isUnclaimed: Bool) async throws -> HTML {
        let consent = chart.consent
        let medicines = try await context.medications().filter { !$0.hasEnded(by: context.today) }.map(\.line)
        let ownName = context.profile.displayName.flatMap {
            PersonName($0).couldBe(PersonName(consent.knownAs)) ? nil : $0
        }
        let shared = [consent.sharesPhotos ? "photos" : nil, consent.sharesNotes ? "journal notes" : nil].compactMap {
            $0
        }
        let missing = [
            context.profile.birthDate == nil ? "date of birth" : nil, context.profile.gender == nil ? "sex" : nil,
        ].compactMap { $0 }
        let facts: [(String, String?)] = [
            (
                "Missing",
                missing.isEmpty
                    ? nil : "Their \(missing.joined(separator: " and ")), which ranges and screenings depend on"
            ),
            ("Gives their name as", isUnclaimed ? nil : ownName), ("Conditions", context.conditionList),
            ("Medicines", medicines.isEmpty ? "None listed" : medicines.joined(separator: "; ")),
            (
                "Consent",
                (consent.recordedBy.map { "Recorded by \($0)" } ?? "Given by the patient")
                    + ", \(context.text(consent.givenOn))"
            ),
            (
                "Also shares",
                isUnclaimed
                    ? nil
                    : shared.isEmpty
                        ? "Neither photos nor journal notes"
                        : "Their \(shared.joined(separator: " and ")), with clinicians"
            ),
        ]
        let invite = visit.postButton(
            "Make a link to claim it", to: Self.path, fields: Form(["intent": "invite"]), class: "button quiet")
        let claim: HTML = """
            <p class="note">The patient has not claimed this record yet.</p>\(invite)
            """
        return card(
            "About",
            """
            \(factList(class: "facts", facts))\(if: isUnclaimed, claim)\
            <a class="link" href="/details">Change details</a>
            """)
    }
}
