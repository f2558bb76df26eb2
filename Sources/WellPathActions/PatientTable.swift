import Foundation
import Postgres
import WellPathAPI
import WellPathCore
import WellPathRecords
import WellPathStore

/// One patient's rows of a fact table, and the writes that actions have in common.
struct PatientTable {
    private let relation: String
    private let owner: SQL
    private let patient: UserID
    private let connection: Connection

    init(_ relation: String, of patient: UserID, on connection: Connection) {
        self.relation = relation
        owner = "\(identifier: FactTable.named(relation)?.owner ?? "patient_id")"
        self.patient = patient
        self.connection = connection
    }

    private var table: SQL { "public.\(identifier: relation)" }

    private func row(_ id: UUID) -> SQL { "\(owner) = \(patient) and id = \(id)" }

    func find<Row: Decodable>(_ id: UUID) throws -> Row? {
        try connection.all(Row.self, "select * from \(table) where \(row(id))").first
    }

    /// Does nothing if the row is there, or was just deleted: a late retry must not bring it back.
    func insertOnce(_ id: UUID, _ values: [Assignment]) throws {
        guard
            try connection.run(
                "select from public.patient_deleted_entries where patient_id = \(patient) and id = \(id)"
            ).affected == 0
        else { return }
        try connection.run("\(insertion([("id", "\(id)")] + values)) on conflict do nothing")
    }

    func upsert(key: Assignment, _ values: [Assignment]) throws {
        let changes = values.map { "\($0.column) = excluded.\($0.column)" as SQL }.joined(by: ", ")
        try connection.run(
            "\(insertion([key] + values)) on conflict (\(owner), \(key.column)) do update set \(changes)")
    }

    func update(_ id: UUID, _ values: [Assignment]) throws {
        let changes = values.map { "\($0) = \($1)" as SQL }.joined(by: ", ")
        guard try connection.run("update \(table) set \(changes) where \(row(id))").affected > 0 else {
            throw DomainError.noSuchRow
        }
    }

    /// A trigger keeps the row aside for `restore`.
    func delete(_ id: UUID) throws {
        guard try connection.run("delete from \(table) where \(row(id))").affected > 0 else {
            throw DomainError.noSuchRow
        }
    }

    static func restore(_ id: UUID, of patient: UserID, on connection: Connection) throws {
        let kept = try connection.run([
            "set local wellpath.restoring to 'on'",
            "delete from public.patient_deleted_entries where patient_id = \(patient) and id = \(id) returning relation, entry",
        ])[1]
        guard let relation = kept.scalar else {
            throw DomainError(.missing, "That entry is already back, or was deleted too long ago.")
        }
        let table: SQL = "public.\(identifier: relation)"
        // A tracker's `field_id` is generated, and so cannot be given.
        let named: SQL? = relation == OwnTracker.relation ? "patient_id, id, name, kind, unit" : nil
        let target: SQL = named.map { "\(table) (\($0))" } ?? table
        // Citus runs a bare INSERT … SELECT as COPY, which row-level security forbids.
        try connection.run(
            .json(
                "insert into \(target) select \(named ?? "*") from json_populate_record(null::\(table), \(kept.values[0][1])) on conflict do nothing returning id"
            ))
    }

    private func insertion(_ values: [Assignment]) -> SQL {
        "insert into \(table) (\(owner), \(values.map(\.column).joined(by: ", "))) values (\(patient), \(values.map(\.value).joined(by: ", ")))"
    }
}
