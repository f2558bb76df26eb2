import Foundation
import HTTPServer
import WellPathAPI
import WellPathIngest
import WellPathPlatform
import WellPathScreens

/// A patient's practices: what they have written, what they see, and the way to end that.
struct CarePage {

    let request: PageRequest

    private var context: PatientContext { request.context }

    static func row(_ news: CareNews, in context: PatientContext) -> ListRow {
        ListRow(route: .care, icon: .people, title: news.title, detail: "\(context.text(news.writtenAt))")
    }

    func show() async throws -> Response {
        if request.isSubmitting, let practice = UUID(uuidString: request.form["practice"]) {
            if request.intent == "revoke" {
                try await context.backend.perform(RevokeConsent(practiceId: practice))
                return request.redirect(to: .care, .unshared)
            }
            let consents = try await CareScreen(context).consents
            let consent = consents.first { $0.practiceId == practice && $0.revokedAt == nil }
            // A box has only two states, so two changes to it cannot conflict.
            let form = request.form(startingFrom: sharingForm(consent))
            let stored = ShareWithPractice(
                practiceId: practice, sharesPhotos: consent?.sharesPhotos == true,
                sharesNotes: consent?.sharesNotes == true)
            try await context.backend.perform(
                Revision(of: stored) {
                    $0.sharesPhotos = !form["photos"].isEmpty
                    $0.sharesNotes = !form["notes"].isEmpty
                })
            return request.redirect(to: .care, .saved)
        }
        var reply = request.form
        if request.intent == "reply", let note = UUID(uuidString: reply["id"]),
            let body = reply.text("text", limit: NoteThread.replyLimit, missing: "Write your reply first."),
            await request.save(ReplyToNote(id: request.requestID, noteId: note, body: body), from: &reply)
        {
            return request.redirect(to: .care, .replied)
        }
        return draw(try await CareScreen(context), reply: reply)
    }

    private func draw(_ care: CareScreen, reply: Form) -> Response {
        let none = emptyState(
            .people, "No practice sees your record",
            "If your clinician uses this server, ask them for a link. You can stop sharing at any time.",
            actions: button("Print a report instead", to: .visitReport, isQuiet: true))
        let live = care.consents.filter { $0.revokedAt == nil }
        let ended = care.consents.compactMap { consent in
            consent.revokedAt.map {
                ListRow(
                    title: consent.practiceName,
                    detail: "\(context.text(consent.givenOn)) to \(context.text(context.day(of: $0)))")
            }
        }
        let links = [
            ListRow(
                route: .accessLog, icon: .eye, title: "Who has looked",
                detail: "Every read and change by anyone else"),
            ListRow(
                route: .visitReport, icon: .report, title: "Visit report",
                detail: "A summary to print or take with you"),
        ]
        let cards = care.threads.html { thread in
            let box = request.writingBox(
                "Reply", about: thread.note.id, intent: "reply", button: "Send", hint: CareScreen.notWatched,
                sent: reply)
            return thread.card(in: context, more: care.canReply(to: thread) ? box : "")
        }
        let notes: HTML = #"<section class="group"><h2>Notes</h2>\#(cards)</section>"#
        let reviewed = care.lastReview.map {
            ListRow(
                icon: .check, tint: "green", title: "\($0.resultIds.count.counting("result")) reviewed",
                detail: factLine([$0.enteredBy, context.text($0.createdAt)]))
        }
        let written: HTML = """
            \(list(nil, [reviewed].compactMap { $0 }))\(if: !care.threads.isEmpty, notes)\(list("Goals", care.goals.map(\.listRow)))\
            \(list("Your own limits", care.limits.map(\.listRow), note: "A result outside these gives you a notice."))
            """
        let sharing: HTML =
            "\(live.isEmpty ? none : live.html(practice))\(list(nil, links))\(list("No longer shared with", ended))"
        let content: HTML =
            written.isEmpty
            ? narrow(sharing)
            : """
            <div class="columns even top"><div class="stack">\(written)</div><div class="stack">\(sharing)</div></div>
            """
        return request.show(
            Page(title: "Care team", section: .settings, back: (.settings, "Settings"), content: content), form: reply)
    }

    func log() async throws -> Response {

        let screen = try await AccessScreen(context, skipping: request.skipped)
        return draw(screen)
    }

    private func draw(_ screen: AccessScreen) -> Response {
        let rows = screen.stays.map { stay in
            let times = [context.text(stay.began), context.text(stay.latest.accessedAt)]
            let lines = [("Looked at", AccessRow.Kind.read), ("Asked for", .request), ("Changed", .write)].html {
                verb, kind in
                stay.subjects[kind].html { #"<span class="reason">\#(verb): \#($0.joined(separator: ", "))</span>"# }
            }
            return ListRow(
                title: stay.latest.visitor,
                detail: """
                    \(times[0] == times[1] ? times[0] : times.joined(separator: " to "))\
                    \(if: stay.latest.route == "api", " · through an app")\(lines)
                    """,
                trailing: badge(stay.subjects[.write] == nil ? nil : "Changed", tone: .fair))
        }
        let none = emptyState(
            .eye, "Nobody has looked",
            "Whenever anyone else opens or changes your record, it is listed here.",
            actions: button("Care team", to: .care, isQuiet: true))
        let note = """
            Nobody can edit this list. It covers staff, carers and report links, and not whoever runs this server and its database.
            """
        let content: HTML = """
            <div class="narrow">\(rows.isEmpty ? none : list(nil, rows, note: note))\
            \(pageLinks(.accessLog, skipped: request.skipped, size: AccessScreen.pageSize, hasMore: screen.hasMore))\
            </div>
            """
        return request.show(
            Page(title: "Who has looked", section: .settings, back: (.care, "Care team"), content: content))
    }

    private func sharingForm(_ consent: Consent?) -> Form {
        guard let consent else { return Form() }
        return Form(["photos": consent.sharesPhotos ? "on" : "", "notes": consent.sharesNotes ? "on" : ""]).editing()
    }

    private func practice(_ consent: Consent) -> HTML {
        let form = sharingForm(consent)
        let since = consent.recordedBy.map { "\($0) recorded that you agreed on" } ?? "You agreed on"
        let fields: HTML = """
            <input type="hidden" name="practice" value="\(consent.practiceId.sqlText)"><fieldset class="field">\
            <legend>Also show its clinicians</legend><div class="choices">\
            \(form.checkbox("photos", "My progress photos"))\
            \(form.checkbox("notes", "My journal, and other notes on tracker entries"))</div></fieldset>\
            <button class="button quiet" type="submit">Save</button>
            """
        let revoke = request.postButton(
            "Yes, stop sharing", to: .care,
            fields: Form(["intent": "revoke", "practice": consent.practiceId.sqlText]), class: "button danger")
        let agreed = noteLine(
            """
            \(since) \(context.text(consent.givenOn)). \(JoinPage.whatIsShared) \
            Anything from Strava's connection stays private.
            """)
        return """
            \(card(consent.practiceName, "\(consent.clinicianName.html { "<p>\($0) is responsible for you.</p>" })<p>\(CareScreen.notWatched)</p>\(agreed)\(request.element(form, fields))"))\
            <details class="card panel destructive"><summary>Stop sharing with \(consent.practiceName)\
            \(Icon.next.html)</summary>\
            <p>They lose access at once, and their goals end. \
            The results and notes that they added stay in your record.</p>\(revoke)</details>
            """
    }
}
