import Foundation
@_exported import WellPathCore

/// A WellPath server, as seen by one signed-in person. Screens are written against this alone.
public protocol Backend: Sendable {
    /// At most `Limits.rows` rows.
    func fetch<Row>(_ query: Query<Row>) async throws -> [Row]

    /// Returns once the change is saved and today's score reflects it.
    func perform(_ action: some Action) async throws
    func answer<Question: Lookup>(_ lookup: Question) async throws -> Question.Result
}

extension Backend {
    /// Every row, page by page. The query's order must leave no ties.
    public func fetchAll<Row>(_ query: Query<Row>) async throws -> [Row] {
        var rows: [Row] = []
        while true {
            let page = try await fetch(query.page(offset: rows.count, limit: Limits.rows))
            rows += page
            if page.count < Limits.rows { return rows }
        }
    }
}

/// A change that is saved whole or not at all. The server offers each one at `/rest/v1/rpc/<name>`.
public protocol Action: Codable, Sendable {
    static var name: String { get }
}

/// A question that takes more than a query to answer. The server offers each one at `/rest/v1/rpc/<name>`.
public protocol Lookup: Codable, Sendable {
    associatedtype Result: Codable, Sendable
    static var name: String { get }
}

/// A refusal, in the form that PostgREST gives one.
public struct BackendError: Error, CustomStringConvertible, Sendable {
    /// The HTTP status.
    public let status: Int
    /// A SQLSTATE, or one of PostgREST's `PGRST` codes.
    public let code: String
    public let message: String
    public let details: String?
    public let hint: String?

    public var description: String { message }

    package init(_ status: Int, _ code: String, _ message: String, details: String? = nil, hint: String? = nil) {
        self.status = status
        self.code = code
        self.message = message
        self.details = details
        self.hint = hint
    }
}
