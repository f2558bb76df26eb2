import Foundation

/// A signed-in person's request.
struct Visit {
    /// What a page says after a change. It travels in the address as a name, never as text.
    enum Confirmation: String {
        case saved, readings, deleted, password, logged, removed, restored, copied, gone, connected, syncing,
            disconnected, revoked, learned, checkedIn, shared, unshared, signedOut, started, cancelled, acknowledged,
            noted, released

        fileprivate var text: String {
            switch self {
            case .saved: "Saved."
            case .readings: "Saved, and your score is up to date."
            case .learned: "Lesson done."
            case .checkedIn: "You are checked in, and your score is up to date."
            case .shared: "Your record is now shared with this practice."
            case .unshared: "That practice can no longer see your record."
            case .signedOut: "Signed out."
            case .started: "The charts are started."
            case .cancelled: "That link no longer works."
            case .acknowledged: "Acknowledged."
            case .noted: "The note is added, and the patient can see it."
            case .released: "That patient is no longer on your list."
            case .logged: "Logged."
            case .copied: "Copied."
            case .gone: "Deleted."
            case .revoked: "That token no longer works. What it sent stays."
            case .connected: "Strava is connected, and your workouts are on their way."
            case .syncing: "A sync is on its way. Reload this page in a moment to see how it went."
            case .disconnected: "Strava is disconnected, and its workouts are removed."
            case .removed: "The entry was deleted."
            case .restored: "The entry is back."
            case .deleted: "The reading was deleted."
            case .password: "Your password is changed, and your other devices are signed out."
            }
        }
    }

    static let requestField: String = "request"

    /// Goes in a form that adds something, for `requestID`.
    static var requestInput: HTML { #"<input type="hidden" name="\#(requestField)" value="\#(UUID().uuidString)">"# }

    let guest: Guest
    let session: Session
    let context: PatientContext
    /// Set where it is staff who are looking, in a patient's chart.
    var chart: OpenChart?

    var caller: Caller { chart.map { .staff($0.access) } ?? session.caller }
    var imports: Imports { Imports(of: context.id, by: chart?.access.staff, using: guest.services) }
    var request: Request { guest.request }
    var showsAbout: Bool { request.query["tab"] == "about" }
    /// Whether this is a step of setting up, after which the next step follows.
    var isSettingUp: Bool { request.query["setup"] != nil }

    /// The pillar through which the person drilled down to an item, and to which "back" should lead.
    var originPillar: Pillar? { request.query["from"].flatMap(context.catalog.pillar) }

    var returnPath: String? { guest.localPath(in: "return") }

    /// The same form sent twice gives the same id, and so records once. Changed and sent again, it is something new.
    var requestID: UUID { guest.form[Self.requestField].isEmpty ? UUID() : UUID(hashing: request.form.encoded) }

    func requireWeightShown() throws {
        if context.profile.hidesWeight { throw Refusal.hidden }
    }

    func period(default fallback: Period) -> Period { request.query["period"].flatMap(Period.init) ?? fallback }

    func show(_ given: Page, form: Form = Form()) -> Response {
        var (page, banner) = (given, "\(reminder(on: given))\(confirmation)" as HTML)
        if let chart {
            (page.section, page.content) = (.patients, chart.adopting(given.content))
            page.back = given.back.flatMap { chart.leads(to: $0.path) ? (chart.address(of: $0.path), $0.title) : nil }
            banner = "\(chart.header(context, at: request.segments, section: given.section))\(banner)"
        }
        return Response(status: form.isValid ? 200 : 422, type: "text/html", text: page.document(banner: banner).text)
    }

    /// Whose record this is, where that could be mistaken.
    private func reminder(on page: Page) -> HTML {
        let account = session.account
        if account.isStaff, chart == nil, page.section?.isInPortal == false {
            return
                #"<p class="sample">This is your own record. <a href="\#(PortalRoutes.home)">Go to your patients</a></p>"#
        }
        let sample: HTML = """
            <p class="sample"><b>Sample \(account.isStaff ? "practice" : "patient").</b> All of this is made up, and is deleted when you \
            <a href="\(accountPath)#sign-out">sign out</a>.</p>
            """
        return "\(if: account.isSample && chart == nil, sample)"
    }

    private var confirmation: HTML {
        request.query["done"].flatMap(Confirmation.init).html { done in
            let text = chart == nil ? done.text : done.text.replacing("your score", with: "the score")
            return
                #"<div class="confirmation" role="status">\#(Icon.check.html)\#(text)\#(if: chart == nil, undo(done))</div>"#
        }
    }

    func redirect(to path: String, _ confirmation: Confirmation, anchor: String? = nil) -> Response {
        .redirect(to: path.adding("done", confirmation.rawValue) + (anchor.map { "#" + $0 } ?? ""))
    }

    /// Saves what a form produced. If that is refused, the form says why and keeps what was typed.
    func save(_ action: (some Action)?, from form: inout Form) async -> Bool {
        guard let action else { return false }
        do {
            try await context.backend.perform(action)
            return true
        } catch {
            // A connection can be lost between the commit and word of it.
            let outcome = Outage(error) == .unreachable ? "This may not have been saved." : "Nothing was saved."
            form.reject(nil, "\(outcome) \(Refusal(error).advice)")
            return false
        }
    }

    func element(_ form: Form, _ content: HTML, sendsFile: Bool = false) -> HTML {
        form.element(action: guest.address, token: guest.token, sendsFile: sendsFile, content)
    }

    /// A button that is a whole form.
    func postButton(_ title: HTML, to path: String, fields: Form, class name: String, label: String? = nil) -> HTML {
        let hidden = fields.filled.html { #"<input type="hidden" name="\#($0.name)" value="\#($0.value)">"# }
        let button: HTML =
            #"<button class="\#(name)" type="submit"\#(label.html { #" aria-label="\#($0)""# })>\#(title)</button>"#
        return Form().element(action: path, token: guest.token, "\(hidden)\(button)")
    }

    /// A deletion that cannot be undone, and so opens to ask first. It posts `intent` to this page.
    func deletion(_ title: String, warning: String, confirm: String = "Yes, delete it", intent: String = "delete")
        -> HTML
    {
        let confirm = postButton(
            "\(confirm)", to: guest.address, fields: Form(["intent": intent]), class: "button danger")
        return
            #"<details class="card panel destructive"><summary>\#(title)\#(Icon.next.html)</summary><p>\#(warning)</p>\#(confirm)</details>"#
    }

    private func undo(_ confirmation: Confirmation) -> HTML {
        func id(_ name: String) -> UUID? { request.query[name].flatMap(UUID.init(uuidString:)) }
        let paths = [
            id("entry").map { "/entries/\($0.sqlText)" }, id("log").map(EntryOrigin.food.path),
            id("workout").map(EntryOrigin.workout.path),
        ]
        guard let intent = [Confirmation.logged: "delete", .removed: "restore"][confirmation],
            let path = paths.compactMap({ $0 }).first
        else { return "" }
        return postButton(
            "Undo", to: path.adding("return", request.path), fields: Form(["intent": intent]), class: "link")
    }

    /// The two tabs that every level of the score has.
    func tabs(at path: String) -> HTML {
        let links = [("Overview", path, !showsAbout), ("About", path.adding("tab", "about"), showsAbout)]
        return #"<div class="tabs">\#(segments("Tabs", links))</div>"#
    }
}

extension Visit {
    /// To the signed-in person's own record.
    init(own guest: Guest, session: Session) async throws {
        let backend = LocalBackend(services: guest.services, caller: session.caller)
        let context = try await PatientContext(
            of: session.account.id, backend: backend, catalog: guest.services.database.catalog, now: Date())
        self.init(guest: guest, session: session, context: context)
    }
}
