import Foundation

/// Where staff start in a chart: what needs attention, and the practice's goals and notes.
struct OverviewPage {
    static let path: String = "/chart"

    let visit: Visit
    let chart: OpenChart

    private var context: PatientContext { visit.context }

    func show() async throws -> Response {
        var form: Form = Form()
        var link: HTML = ""
        let sent = visit.guest.form
        switch visit.intent {
        case "acknowledge":
            try await context.backend.perform(AcknowledgeAlert(key: sent["key"]))
            return visit.redirect(to: Self.path, .acknowledged)
        case "note":
            form = sent
            let note = form.text("note", limit: 5000, missing: "Write the note first.").map {
                AddNote(id: visit.requestID, body: $0)
            }
            if await visit.save(note, from: &form) { return visit.redirect(to: Self.path, .noted) }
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
        let overall = try await context.scores()[ScoreRow.overallScope]
        let score = scoreCard(
            points: overall?.total, coverage: overall?.coverage,
            whenUnscored: "<p>Too little is known for a score. The questions alone are enough.</p>")
        let actions: HTML = """
            <div class="actions">\(button("Enter labs", to: "/add/labs"))\
            \(button("Measurements", to: "/add/measurements", isQuiet: true))\
            \(button("Answers", to: "/questions", isQuiet: true))\
            \(button("Import a file", to: ImportsPage.uploadPath, isQuiet: true))</div>
            """
        let content: HTML = """
            \(link)\(actions)<div class="columns reversed top"><div class="stack">\(attention(alerts))\
            \(goals(care.goals))\(notes(care.notes, form: form))</div>\
            <div class="stack">\(score)\(try await about())</div></div>
            """
        return visit.show(Page(title: "Overview", section: .patients, content: content), form: form)
    }

    private func attention(_ alerts: [Attention]) -> HTML {
        func row(_ alert: Attention) -> ListRow {
            let acknowledge = visit.postButton(
                "Acknowledge", to: Self.path, fields: Form(["intent": "acknowledge", "key": alert.key]),
                class: "button quiet",
                label: "Acknowledge \(context.text(alert, isBrief: true))")
            let facts = [
                alert.kind == .screening
                    ? "No recent record"
                    : alert.day.map { (alert.kind == .stale ? "Last " : "") + context.text($0) },
                alert.acknowledgedOn.map { "Acknowledged by \(alert.acknowledgedBy ?? ""), \(context.text($0))" },
            ]
            return ListRow(
                title: context.text(alert),
                detail: """
                    \(badge(alert.kind.title, tone: alert.kind.tone)) \
                    \(facts.compactMap { $0 }.joined(separator: " · ")) <a href="\(path(of: alert))" \
                    aria-label="Open \(context.text(alert, isBrief: true))">Open</a>
                    """,
                trailing: "\(if: chart.isClinician && alert.acknowledgedBy == nil, acknowledge)")
        }
        let open = alerts.filter { $0.acknowledgedBy == nil }.map(row)
        let waiting = list(
            "Needs attention", open.isEmpty ? [ListRow(icon: .check, tint: "green", title: "Nothing is open")] : open)
        return """
            \(waiting)\
            \(list("Acknowledged", alerts.filter { $0.acknowledgedBy != nil }.map(row)))
            """
    }

    private func path(of alert: Attention) -> String {
        switch alert.kind {
        case .critical, .abnormal: "/markers/\(alert.subjects.first ?? "")"
        case .screen:
            context.catalog.screeners.screeners.first { alert.subjects == [$0.id] }?.questions.first.map {
                "/answers/\($0)"
            } ?? "/"
        case .drop: ChangePage.path
        case .stale: FlowSheetPage.path
        case .screening:
            context.catalog.tracking.screen(with: .screenings)?.screen.path ?? "/browse"
        }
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

    private func notes(_ notes: [ClinicianNote], form: Form) -> HTML {
        let fields: HTML = """
            \(Visit.requestInput)\
            \(form.field("note", "New note", hint: "The patient sees it at once.", form.textArea("note", rows: 3)))\
            \(submit("Add note", intent: "note"))
            """
        let cards = notes.html { note in
            let delete = visit.postButton(
                "Yes, delete it", to: Self.path, fields: Form(["intent": "delete-note", "id": note.id.sqlText]),
                class: "button danger")
            return note.card(
                in: context,
                more: """
                    \(if: chart.isClinician, #"<details class="asks"><summary class="link">Delete</summary>\#(delete)</details>"#)
                    """)
        }
        guard chart.isClinician || !notes.isEmpty else { return "" }
        return """
            <section class="group"><h2>Notes</h2>\
            \(if: chart.isClinician, card(nil, visit.element(form, fields)))\(cards)</section>
            """
    }

    private func about() async throws -> HTML {
        let consent = chart.consent
        let isUnclaimed = try await chart.practice.isUnclaimed(context.id)
        let medicines = try await context.medications().filter { !$0.hasEnded(by: context.today) }.map(\.line)
        let ownName = context.profile.displayName.flatMap {
            PersonName($0).couldBe(PersonName(consent.knownAs)) ? nil : $0
        }
        let shared = [consent.sharesPhotos ? "photos" : nil, consent.sharesNotes ? "journal notes" : nil].compactMap {
            $0
        }
        let facts: [(String, String?)] = [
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
