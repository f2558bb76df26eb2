import Postgres
import WellPathAPI

extension Connection {
    /// Locks a row and reads it. One that the caller may read but not update counts as missing.
    package func lockedRow<Row: Decodable>(of relation: String, where condition: SQL) throws -> Row? {
        let source: SQL = "from public.\(identifier: relation) where \(condition)"
        guard try run("select \(source) for no key update").affected > 0 else { return nil }
        return try all(Row.self, "select * \(source)").first
    }

    package func lockedRow<Row: Relation>(where condition: SQL) throws -> Row? {
        try lockedRow(of: Row.relation, where: condition)
    }
}
