import Foundation
import HTTPServer
import WellPathAPI
import WellPathScreens
import WellPathStore

/// The buttons that take or skip a dose, and what they send.
struct DoseRows {
    /// Holds a `DoseLine.reference`, or a medicine's id for a dose as needed. A notification sends several, one to a line.
    private static let field: String = "dose"

    let request: PageRequest

    func answer() async throws -> Response {
        guard request.isSubmitting else { return request.redirect(to: .today) }
        let isSkipped = request.intent == "skip"
        let doses = try request.form[Self.field].split(whereSeparator: \.isNewline).prefix(24).map { reference in
            let id = UUID(hashing: "\(request.requestID) \(reference)")
            guard var dose = RecordDose(id: id, reference: reference, isSkipped: isSkipped) else { throw NotFound() }
            dose.secondsAgo = request.http.waitedSeconds
            return dose
        }
        for dose in doses {
            do {
                try await request.context.backend.perform(dose)
            } catch let error as any ClientError where error.response.status == 404 && doses.count > 1 {
                // One of a notification's medicines has been deleted since, which must not lose the others' answers.
                continue
            }
        }
        let destination = request.returnRoute ?? .today
        // A scheduled dose has an Undo of its own, in its row.
        let undoable = doses.first.flatMap { $0.due == nil ? destination.adding("entry", $0.id.sqlText) : nil }
        return request.redirect(to: undoable ?? destination, isSkipped ? .skipped : .logged, anchor: "doses")
    }

    func section(_ doses: DoseDay, returningTo route: Route) -> HTML {
        let rows: HTML = "\(doses.lines.html { row($0, returningTo: route) })\(asNeededRows(doses, returningTo: route))"
        let all = request.context.catalog.tracking.screen(with: .medications).map(\.screen.route).flatMap {
            $0 == route ? nil : $0
        }
        let section: HTML = """
            <section class="group tint-blue" id="doses" tabindex="-1"><h2 class="totalled">Doses\(all.html { actionLink("Medicines", to: $0) })</h2>\
            \(if: !rows.isEmpty, #"<ul class="list">\#(rows)</ul>"#)\(unanswered(doses.unanswered, returningTo: route))</section>
            """
        return doses.isEmpty ? "" : section
    }

    func row(_ line: DoseLine, returningTo route: Route, attributes: HTML = "") -> HTML {
        let context = request.context
        let day =
            request.route == .offline
            ? line.day.shortText(in: context.profile.region) : line.day < context.today ? "Yesterday" : nil
        let when = [day, line.when].compactMap { $0 }.joined(separator: ", ")
        let name = "\(line.title), \(when)"
        guard let answer = line.dose.answer else {
            let skip: HTML =
                #"<button class="link" type="submit" name="intent" value="skip" aria-label="Skip \#(name)">Skip</button>"#
            let isLater = request.route != .offline && line.instant.map { $0 > context.now + 3600 } == true
            let buttons = form(
                line.reference, titled: name, returningTo: route, "\(skip)\(takeButton(name, isQuiet: isLater))")
            let isLate = request.route != .offline && line.instant.map { $0 < context.now - 3600 } == true
            return item(
                line.title, "\(when) \(badge(isLate ? "Overdue" : nil, tone: .fair))", buttons, attributes: attributes)
        }
        let undo = request.postButton(
            "Undo", to: Route.entry(answer.entryID).adding("return", route), fields: Form(["intent": "delete"]),
            class: "link",
            label: "Undo \(name)")
        let state = badge(line.dose.isTaken ? "Taken" : "Skipped", tone: line.dose.isTaken ? .good : .neutral)
        let logger = answer.enteredBy.html { #"<span class="reason">Logged by \#($0)</span>"# }
        return item(
            line.title, "\(when) \(state)\(logger)", request.route == .offline ? "" : undo, attributes: attributes)
    }

    /// These only put the record right. Their buttons must not read as advice to take a dose now.
    private func unanswered(_ lines: [DoseLine], returningTo route: Route) -> HTML {
        let rows = lines.html { line in
            let name = "\(line.title), yesterday, \(line.when)"
            let buttons = [("skip", "I missed it"), ("take", "I took it")].html { intent, title in
                #"<button class="link" type="submit" name="intent" value="\#(intent)" aria-label="\#(title): \#(name)">\#(title)</button>"#
            }
            return item(line.title, "\(line.when)", form(line.reference, titled: name, returningTo: route, buttons))
        }
        let card = foldingCard(
            "\(lines.count) not logged yesterday", #"<ul class="list flat">\#(rows)</ul>"#, isOpen: false)
        return lines.isEmpty || !request.mayLog ? "" : card
    }

    func asNeededRows(_ doses: DoseDay, returningTo route: Route) -> HTML {
        doses.asNeeded.html { medication, taken in
            let buttons = form(
                medication.id.sqlText, titled: medication.title, returningTo: route,
                takeButton(medication.title, isQuiet: true))
            // "Today" may be another day by the time that the offline page is opened.
            let count = taken.map { request.route == .offline ? " · \($0), as of the time above" : " · \($0)" } ?? ""
            return item(medication.title, "As needed\(count)", buttons)
        }
    }

    private func takeButton(_ name: String, isQuiet: Bool) -> HTML {
        #"<button class="button\#(if: isQuiet, " quiet")" type="submit" aria-label="Take \#(name)">Take</button>"#
    }

    private func form(_ reference: String, titled title: String, returningTo route: Route, _ buttons: HTML) -> HTML {
        request.loggingForm(
            title, to: Route.dose.adding("return", route), "\(Form([Self.field: reference]).hiddenInputs)\(buttons)")
    }

    private func item(_ title: String, _ detail: HTML, _ buttons: HTML, attributes: HTML = "") -> HTML {
        """
        <li class="row dose"\(attributes)><span class="row-text"><span class="row-title">\(title)</span>\
        <span class="row-detail">\(detail)</span></span>\(buttons)</li>
        """
    }
}
