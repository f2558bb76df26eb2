import Foundation
import Synchronization

/// The dashboard as each browser last got it. Its advice takes a run of the scoring engine for every item.
final class DashboardCache: Sendable {
    /// About 8 MB of pages.
    private static let limit: Int = 500

    private let pages: Mutex<[UUID: (revision: String, page: Response)]> = Mutex([:])

    func page(for session: Session, using services: Services, drawing draw: () async throws -> Response) async throws
        -> Response
    {
        // The revision is read first, so a page is never older than the revision that it is kept under.
        guard !session.account.isStaff, let revision = try await services.database.revision(of: session.account.id)
        else { return try await draw() }
        if let kept = pages.withLock({ $0[session.id] }), kept.revision == revision { return kept.page }
        let page = try await draw()
        pages.withLock { pages in
            if pages.count >= Self.limit, let evicted = pages.keys.randomElement() { pages[evicted] = nil }
            pages[session.id] = (revision, page)
        }
        return page
    }
}
