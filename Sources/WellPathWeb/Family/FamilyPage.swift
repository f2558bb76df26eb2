import Foundation
import HTTPServer
import WellPathAPI
import WellPathAccounts
import WellPathPlatform
import WellPathScreens
import WellPathStore

/// Both sides of a family: the records that a person looks after, and those who look after theirs.
struct FamilyPage {
    private static let nameField: String = "carer-name"

    let request: PageRequest
    let services: Services

    private var context: PatientContext { request.context }
    private var family: Family { Family(of: context.userID, using: services) }
    private var carer: Carer { get throws { try Carer(of: request.session, by: .web, using: services) } }

    func show() async throws -> Response {
        if let id = UUID(uuidString: request.form["cancel"]), request.isSubmitting {
            try await family.cancelInvitation(id)
            return request.redirect(to: .family, .cancelled)
        }
        return draw(try await carer.recordsWithNotices(), try await carers(), try await family.invitations())
    }

    func invite() async throws -> Response {
        var form = request.form
        guard request.isSubmitting, let name = form.text(Self.nameField, limit: 100, missing: "Enter their name.")
        else {
            let field = form.field(
                Self.nameField, "Their name", form.input(Self.nameField, attributes: #"autocomplete="off""#))
            let lead: HTML =
                #"<p class="lead">\#(JoinPage.whatCarersSee) You see each visit, and can end it at any time.</p>"#
            let fields: HTML = "\(field)\(form.rightsFields)\(submit("Make a link"))"
            return respond("Invite a carer", "\(lead)\(card(nil, request.element(form, fields)))", form: form)
        }
        let link = try await context.backend.answer(InviteCarer(carerName: name, rights: form.rights))
        return respond("Invite a carer", link.card(for: name, in: context))
    }

    func edit(carer id: UUID) async throws -> Response {
        guard let grant = try await carers().first(where: { $0.carerId == id }) else { throw NotFound() }
        var form = request.form(startingFrom: Form(grant.rights).editing())
        if request.intent == "revoke" {
            try await context.backend.perform(RevokeCarer(carerId: id))
            return request.redirect(to: .family, .carerRemoved)
        }
        let change = Revision(of: ShareWithCarer(carerId: id, rights: grant.rights)) { $0.rights = form.rights }
        if request.isSubmitting, form.isValid, await request.save(change, from: &form) {
            return request.redirect(to: .family, .saved)
        }
        let about = [
            grant.carerEmail, "since \(context.text(grant.givenOn))",
            grant.sendsReminders ? "gets your reminders" : nil,
        ]
        let revoke = request.deletion(
            "End their access", warning: "They lose access at once. What they logged stays in your record.",
            confirm: "Yes, end it", intent: "revoke")
        let content: HTML = """
            <p class="lead">\(factLine(about))</p>\(card(nil, request.element(form, "\(form.rightsFields)\(submit("Save"))")))\(revoke)
            """
        return respond(grant.granteeName ?? "Carer", content, form: form)
    }

    func keepRecord() async throws -> Response {
        var form = request.form
        if request.isSubmitting {
            form.requireConsent()
            if let given = ChartForm(from: &form, today: context.today) {
                let id = UserID(request.requestID)
                do {
                    try await carer.keepRecord(
                        id, name: given.name, birthDate: given.birthDate, gender: given.gender, like: context.profile)
                    return .redirect(to: .inCare(of: id, .today))
                } catch {
                    form.reject(nil, PageError(error).advice)
                }
            }
        }
        let fields: HTML = """
            \(HTML.requestInput)\(form.chartFields(withProfile: true, withNumber: false))\
            \(form.consentField("They have agreed to this, or I decide such things for them"))\(submit("Start their record"))
            """
        let lead: HTML = """
            <p class="lead">For a child, a parent or anyone else who has no account. You can hand it over to them later.</p>
            """
        return respond("Keep a record for someone", "\(lead)\(card(nil, request.element(form, fields)))", form: form)
    }

    private func carers() async throws -> [GrantRow] { try await context.liveGrants().filter { $0.carerId != nil } }

    private func draw(_ records: ListCaredFor.Result, _ carers: [GrantRow], _ invitations: [Family.Invitation])
        -> Response
    {
        func rights(_ canLog: Bool) -> String { canLog ? "look and log" : "look" }
        let own = carers.map {
            ListRow(
                route: $0.carerId.map(Route.carer), icon: .person, title: $0.granteeName ?? "",
                detail: "\(factLine(["Can \(rights($0.rights.canLog))", $0.carerEmail]))")
        }
        let waiting = invitations.map {
            ListRow(
                title: $0.carerName ?? "A carer",
                detail: "Link not yet used · until \(context.text(context.day(of: $0.expiresAt)))",
                trailing: request.postButton(
                    "Cancel", to: .family, fields: Form(["cancel": $0.id.sqlText]), class: "button quiet",
                    label: "Cancel the link for \($0.carerName ?? "a carer")"))
        }
        let keep = ListRow(
            route: .keepRecord, icon: .add, title: "Keep a record for someone", detail: "For someone with no account")
        let invite = ListRow(
            route: .inviteCarer, icon: .add, title: "Invite a carer", detail: "Let someone look, or look and log")
        let log = ListRow(route: .accessLog, icon: .eye, title: "Who has looked")
        let content: HTML = """
            \(list("You look after", records.map(\.listRow) + [keep]))\(list("They look after you", own + waiting + [invite] + (own.isEmpty ? [] : [log])))
            """
        return request.show(
            Page(
                title: "Family and carers", section: .settings, back: (.settings, "Settings"), content: narrow(content))
        )
    }

    private func respond(_ title: String, _ content: HTML, form: Form = Form()) -> Response {
        request.show(
            Page(title: title, section: .settings, back: (.family, "Family and carers"), content: narrow(content)),
            form: form)
    }
}

extension ListCaredFor.Line {
    var listRow: ListRow {
        let rights = isKept ? "You keep this record" : canLog ? "You can look and log" : "You can look"
        return ListRow(
            route: .inCare(of: UserID(patientId), .today), icon: hasUrgentNotice ? .warning : .person,
            tint: hasUrgentNotice ? "red" : "orange", title: knownAs,
            detail: "\(hasUrgentNotice ? "Needs medical advice today" : rights)")
    }
}

extension PatientContext {
    func liveGrants() async throws -> [GrantRow] {
        try await backend.fetchAll(Query<GrantRow>().filter(.patientId, .equals, id).order(by: .createdAt)).filter {
            $0.revokedAt == nil && $0.expiresAt ?? .distantFuture > now
        }
    }
}

extension Form {
    private static var rightsBoxes: [(field: String, label: String, right: WritableKeyPath<CarerRights, Bool>)] {
        [
            ("can-log", "They can also log for me", \.canLog), ("documents", "My documents", \.sharesDocuments),
            ("mental-health", "My mental health: answers, mood and stress", \.sharesMentalHealth),
            ("photos", "My progress photos", \.sharesPhotos),
            ("notes", "My journal, and other notes on tracker entries", \.sharesNotes),
        ]
    }

    fileprivate init(_ rights: CarerRights) {
        self.init(
            Dictionary(uniqueKeysWithValues: Self.rightsBoxes.map { ($0.field, rights[keyPath: $0.right] ? "on" : "") })
        )
    }

    fileprivate var rights: CarerRights {
        Self.rightsBoxes.reduce(into: CarerRights()) { $0[keyPath: $1.right] = !self[$1.field].isEmpty }
    }

    fileprivate var rightsFields: HTML {
        let boxes = Self.rightsBoxes.map { checkbox($0.field, $0.label) }
        return """
            <div class="choices">\(boxes[0])</div><fieldset class="field"><legend>Also show them</legend>\
            <div class="choices">\(Array(boxes.dropFirst()))</div></fieldset>
            """
    }
}
