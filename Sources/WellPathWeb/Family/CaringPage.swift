import HTTPServer
import WellPathAPI
import WellPathAccounts
import WellPathPlatform
import WellPathScreens
import WellPathStore

/// A carer's options for one record: its reminders, and the ways to stop looking after it.
struct CaringPage {
    let request: PageRequest
    let view: CarerView
    let carer: Carer

    private var context: PatientContext { request.context }
    private var name: String { view.name(in: context) }

    init(request: PageRequest, using services: Services) throws {
        guard let view = request.carer else { throw NotFound() }
        self.request = request
        self.view = view
        carer = try Carer(of: request.session, by: .web, using: services)
    }

    func show() async throws -> Response {
        let details = ChartDetailsForm(name: name, number: nil, isUnclaimed: true, in: context)
        var form = request.intent == "details" ? request.form(startingFrom: details.initial) : details.initial
        var link: HTML = ""
        switch request.intent {
        case "remind", "stop-reminding":
            try await carer.setReminders(for: context.userID, areSent: request.intent == "remind")
            return request.redirect(to: .caring, .saved)
        case "details":
            guard let given = details.details(from: &form) else { break }
            if let profile = given.profile, await !request.save(profile, from: &form) { break }
            if given.label.action.knownAs != name { try await carer.rename(view.visit, to: given.label.action.knownAs) }
            return request.redirect(to: .caring, .saved)
        case "hand-over": link = try await carer.handOver(view.visit).card(for: name, in: context)
        case "leave", "delete":
            try await request.intent == "leave" ? carer.leave(view.visit) : carer.deleteRecord(view.visit)
            return request.redirect(to: .family, .stoppedCaring)
        default: break
        }
        return draw(form, newLink: link)
    }

    private func draw(_ form: Form, newLink link: HTML) -> Response {
        let isReminded = view.visit.grant.sendsReminders
        let toggle = request.postButton(
            isReminded ? "Stop sending them to me" : "Send them to me", to: .caring,
            fields: Form(["intent": isReminded ? "stop-reminding" : "remind"]), class: "button quiet")
        let reminders: HTML = """
            <p>Reminders of doses, trackers and notices \(isReminded ? "go" : "can go") to you, by the ways that you choose in \
            <a href="\(Route.reminders.address)">your own reminder settings</a>.</p>\(toggle)
            """
        let leave = request.deletion(
            "Stop looking after \(name)",
            warning: "What you logged stays. You would need a new link to see this record again.",
            confirm: "Yes, stop", intent: "leave")
        let content: HTML =
            "\(link)\(card("Reminders", reminders))\(view.access.grantee.isKeeper ? keeping(form) : leave)"
        return request.show(
            Page(title: "Options", section: .family, back: (.today, "Today"), content: narrow(content)), form: form)
    }

    private func keeping(_ form: Form) -> HTML {
        let fields: HTML =
            "\(form.chartFields(withProfile: true, withNumber: false))\(submit("Save", intent: "details"))"
        let handOver = request.postButton(
            "Make a link", to: .caring, fields: Form(["intent": "hand-over"]), class: "button quiet")
        let about: HTML = """
            <p>With a link and their date of birth, \(name) takes this record over. They then choose whether you stay on as a carer.</p>
            """
        let delete = request.deletion(
            "Delete this record", warning: "Everything in \(name)’s record is deleted for good.")
        return
            "\(card("Details", request.element(form, fields)))\(card("Hand it over", "\(about)\(handOver)"))\(delete)"
    }
}
