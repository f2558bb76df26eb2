import Foundation

/// The dashboard as each browser last got it. Its advice takes a run of the scoring engine for every item.
struct DashboardCache: Sendable {
    /// About 8 MB of pages.
    private let pages: Memo<UUID, (revision: String, page: Response)> = Memo(limit: 500)

    func page(for session: Session, using services: Services, drawing draw: () async throws -> Response) async throws
        -> Response
    {
        // The revision is read first, so a page is never older than the revision that it is kept under.
        guard !session.account.isStaff, let revision = try await services.database.revision(of: session.account.id)
        else { return try await draw() }
        if let kept = pages[session.id], kept.revision == revision { return kept.page }
        let page = try await draw()
        pages.keep((revision, page), for: session.id)
        return page
    }
}
