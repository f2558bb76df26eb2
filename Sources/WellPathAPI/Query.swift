/// A row of a table or view that the server offers at `/rest/v1/<relation>`.
public protocol Relation: Decodable, Sendable {
    /// The columns to filter and sort by.
    associatedtype Column: RawRepresentable<String>

    static var relation: String { get }
}

/// A read of one relation.
///
///     Query<ReadingRow>().filter(.markerName, .equals, "Weight").order(by: .readingDate)
///     // patient_marker_values_history?marker_name=eq.Weight&order=reading_date.asc
public struct Query<Row: Relation>: Sendable {
    @nonexhaustive public enum Comparison: String, Sendable {
        case equals = "eq"
        case atLeast = "gte"
        case atMost = "lte"
    }

    private var filters: [(name: String, value: String)] = []
    private var ordering: [String] = []
    private var paging: [(name: String, value: String)] = []

    public init() {}

    /// In PostgREST's grammar, not yet percent-encoded.
    package var parameters: [(name: String, value: String)] {
        filters + (ordering.isEmpty ? [] : [("order", ordering.joined(separator: ","))]) + paging
    }

    public func filter(_ column: Row.Column, _ comparison: Comparison, _ value: some CustomStringConvertible) -> Query {
        var query = self
        query.filters.append((column.rawValue, "\(comparison.rawValue).\(value)"))
        return query
    }

    package func filter(_ column: Row.Column, among values: [String]) -> Query {
        let listed = values.map { value in
            let needsQuotes = value.contains { #",()"\"#.contains($0) }
            return needsQuotes ? "\"\(value.replacing("\\", with: "\\\\").replacing("\"", with: "\\\""))\"" : value
        }
        var query = self
        query.filters.append((column.rawValue, "in.(\(listed.joined(separator: ",")))"))
        return query
    }

    package func filter(whereNull column: Row.Column) -> Query {
        var query = self
        query.filters.append((column.rawValue, "is.null"))
        return query
    }

    /// Reads some columns of the same rows into a smaller type.
    package func selecting<Part>(_ columns: [String], as type: Part.Type) -> Query<Part> {
        var query = Query<Part>()
        query.filters = filters
        query.ordering = ordering
        query.paging = paging
        return query.selecting(columns)
    }

    /// Reads only some columns.
    package func selecting(_ columns: [String]) -> Query {
        var query = self
        query.filters.append(("select", columns.joined(separator: ",")))
        return query
    }

    /// Later calls break the ties of earlier ones.
    public func order(by column: Row.Column, ascending: Bool = true) -> Query {
        var query = self
        query.ordering.append(column.rawValue + (ascending ? ".asc" : ".desc"))
        return query
    }

    public func page(offset: Int = 0, limit: Int) -> Query {
        var query = self
        query.paging = [("offset", String(offset)), ("limit", String(limit))]
        return query
    }
}
