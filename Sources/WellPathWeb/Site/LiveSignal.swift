import Foundation

/// Tells an open page that its score may have changed. The page then loads itself again, with every check of a page.
struct LiveSignal {
    let visit: Visit

    /// Goes in a page that should follow the score.
    static let marker: HTML = #"<a href="/live" data-live hidden></a>"#

    func respond() throws -> Response {
        // A browser sends its cookies with a socket that any site opens.
        let origin = visit.request.headers["origin"] ?? ""
        guard
            origin == visit.guest.services.settings.url
                || origin.split(separator: "/").last.map(String.init) == visit.request.headers["host"]
        else {
            throw Refusal.forged
        }
        let database = visit.guest.services.database
        let caller = visit.caller
        let patient = visit.context.id
        return Response(upgrading: visit.request) { socket in
            let changes = await database.feed.changes(of: [patient])
            socket.send("listening")
            let delivery = Task {
                for await batch in changes
                where batch.contains(where: { [ScoreRow.relation, NoticeRow.relation].contains($0.relation) }) {
                    // This fails once the session or the consent has ended.
                    do { try await database.transaction(as: caller, readOnly: true) { _ in } } catch { break }
                    socket.send("changed")
                }
                socket.close()
            }
            for await _ in socket.messages {}
            delivery.cancel()
        }
    }
}
