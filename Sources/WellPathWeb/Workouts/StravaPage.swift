/// Connecting to Strava, and how the connection is doing.
struct StravaPage {
    let visit: Visit

    private var context: PatientContext { visit.context }
    /// A sample patient is anyone's, and must not be tied to a real account.
    private var strava: Strava? { visit.session.account.isSample ? nil : Strava(visit.guest.services) }

    func respond(at path: [String]) async throws -> Response {
        if path == ["connect"], let strava { return .redirect(to: strava.authorizationURL(for: visit.session)) }
        if path == ["callback"], let strava {
            do {
                try await strava.connect(visit.session) { visit.request.query[$0] }
                return visit.redirect(to: "/strava", .connected)
            } catch let error as BackendError where error.status < 500 {
                return try await show(problem: error.message)
            }
        }
        guard path.isEmpty else { throw NotFound() }
        guard visit.isSubmitting else { return try await show(problem: nil) }
        guard visit.guest.form["intent"] == "delete" else {
            try await context.backend.perform(SyncStrava())
            return visit.redirect(to: "/strava", .syncing)
        }
        try await context.backend.perform(DisconnectStrava())
        return visit.redirect(to: "/strava", .disconnected)
    }

    private func show(problem: String?) async throws -> Response {
        let connection = try await context.stravaConnection()
        let connect = button(
            connection == nil ? "Connect with Strava" : "Connect again", to: "/strava/connect",
            isQuiet: connection?.isAuthorized == true)
        let state: HTML =
            connection.map { status($0, connect: connect) }
            ?? emptyState(
                .workout, strava == nil ? "Strava is not set up here" : "Bring in your workouts",
                strava == nil
                    ? "It needs a Strava app of the server's own, and an account that is not a sample."
                    : "New ones then arrive by themselves. We only read, and never post.",
                actions: strava == nil ? "" : connect)
        let terms = """
            Strava's terms are strict about what comes through its API. \
            Those workouts appear in your list and your energy balance, and only to you. \
            They do not go to your trackers or your score, and they are deleted when you disconnect.

            The bulk export that you can download from Strava's settings is your own copy, and counts everywhere.
            """
        let alert = alertBox(problem ?? connection?.lastError)
        let content: HTML = narrow("\(alert)\(state)\(prose([("What it is used for", terms)]))")
        var response = visit.show(
            Page(title: "Strava", section: .browse, back: ("/workouts", "Workouts"), tint: "orange", content: content))
        if problem != nil { response.status = 400 }
        return response
    }

    private func status(_ connection: StravaConnection, connect: HTML) -> HTML {
        let name = [connection.athleteFirstname, connection.athleteLastname].compactMap { $0 }.joined(separator: " ")
        let facts: [(String, String?)] = [
            ("Account", name.isEmpty ? connection.athleteUsername ?? connection.athleteId : name),
            ("Last success", connection.lastSuccessAt.map(context.text) ?? "Not yet"),
            (
                "Older workouts",
                !connection.isAuthorized ? "Removed" : connection.backfillPage == nil ? "All listed" : "Still arriving"
            ),
            ("“Only You” workouts", connection.includesPrivate ? "Included" : "Left out"),
        ]
        let sync = visit.postButton("Sync now", to: "/strava", fields: Form(["intent": "sync"]), class: "button")
        let actions: HTML = """
            <div class="actions">\(if: connection.isAuthorized, sync)\(if: connection.lastError != nil, connect)</div>
            """
        let disconnect = visit.deletion(
            "Disconnect", warning: "The workouts that came from Strava are removed from here. They stay at Strava.",
            confirm: "Yes, disconnect")
        return """
            \(card(nil, "\(factList(class: "statistics", facts))\(if: strava != nil, actions)"))\(disconnect)
            """
    }
}
