import Foundation
import Postgres
import WellPathCore

extension Connection {
    /// Decodes the rows of a query, or of a write with `returning`, by their column names.
    package func all<Row: Decodable>(_ type: Row.Type, _ query: SQL) throws -> [Row] {
        try run(.json(query)).decode()
    }
}

extension SQL {
    private static let longestSearchedList: Int = 40

    /// The rows of `query` as one JSON array, for `Rows.decode`.
    package static func json(_ query: SQL) -> SQL {
        "with found as (\(query)) select coalesce(json_agg(found.*), '[]') from found"
    }

    /// For a query over several patients. Citus would otherwise send it to each worker whole, and lose its columns' names.
    package static func jsonAcrossPatients(_ query: SQL) -> SQL {
        "with found as materialized (\(query)) select coalesce(json_agg(found.*), '[]') from found"
    }

    /// That a column holds one of some days. A prepared `= any` may search its whole list for each row, so a long list
    /// is hashed.
    static func column(_ name: SQL, isAmong days: some Collection<Day>) -> SQL {
        let sorted = days.sorted()
        guard sorted.count > longestSearchedList else { return "\(name) = any(\(sorted))" }
        return
            "\(name) between \(sorted.first) and \(sorted.last) and (\(name) in (select unnest(\(sorted)::date[]))) is true"
    }
}

extension Rows {
    package func decode<Row: Decodable>(_ type: Row.Type = Row.self) throws -> [Row] {
        try JSONDecoder.wellPath.decode([Row].self, from: Data((scalar ?? "[]").utf8))
    }
}

extension Day: SQLValue {}
extension QuestionNumber: SQLValue {}
