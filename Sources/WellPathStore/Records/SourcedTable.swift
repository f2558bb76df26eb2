import Foundation
import Postgres
import WellPathAPI
import WellPathRecords

/// One patient's rows of one kind, in the fact table that holds them.
package struct SourcedTable {
    /// The tables that sources write facts to.
    package static let relations: [String] = [RecordKind.readings, .textResults, .entries(field: ""), .food, .workouts]
        .map(
            \.relation)

    /// For fewer rows, asking whether their days are empty costs more than it saves.
    private static let leastFilledBytes: Int = 10_000

    let kind: RecordKind
    let connection: Connection
    let patient: UserID

    var table: SQL { "public.\(identifier: kind.relation)" }
    var owner: SQL { kind == .food || kind == .workouts ? "user_id" : "patient_id" }

    private var isSamples: Bool { if case .samples = kind { true } else { false } }

    /// Those that follow from the records, and so are rewritten when they differ.
    private var columns: [String] {
        let placed = ["local_day", "time_zone", kind.instantColumn, "provider"]
        let sourced = placed + ["data_source", "source_time", "sources"]
        return switch kind {
        case .readings:
            sourced + [
                "marker_type", "marker_name", "marker_value", "marker_unit", "comparator", "lab_range_low",
                "lab_range_high", "is_fasting", "notes", "practice_id", "entered_by", "has_time", "lab_flag",
                "document_id",
            ]
        case .textResults:
            sourced + [
                "marker_name", "value_text", "lab_flag", "loinc", "notes", "practice_id", "entered_by", "has_time",
                "document_id",
            ]
        case .entries:
            sourced + [
                "field_id", "field_value", "unit", "local_time", "ended_at", "local_end_time", "details", "stages",
                "notes",
            ]
        case .food:
            sourced + FoodAssembly.nutrients + [
                "food_name", "brand_name", "serving_size", "serving_unit", "servings", "meal_type", "usda_fdc_id",
                "food_id", "portion_name", "food_groups",
            ]
        case .workouts:
            sourced + [
                "name", "type", "distance", "duration", "calories", "average_speed", "max_speed", "average_heartrate",
                "max_heartrate", "elevation_gain",
            ]
        case .samples:
            placed + ["kind", "device", "unit", "sample_count", "low", "mean", "high", "total", "gaps", "amounts"]
        }
    }

    /// Those that are set once.
    private var firstColumns: [String] {
        ["id"] + (kind == .readings ? ["is_confirmed"] : []) + (isSamples ? [] : ["created_at"])
            + (kind == .workouts ? ["strava_id"] : [])
    }

    /// The SQL for what a change to a row is marked as.
    private var subject: SQL {
        switch kind {
        case .readings: "marker_name"
        case .entries: "field_id"
        case .food, .workouts, .textResults: "\(literal: kind.name)::text"
        case .samples: "\(literal: Invalidation.Subject.samplesPrefix) || kind"
        }
    }

    private var isOfPatient: SQL {
        switch kind {
        case .entries(let field): "\(owner) = \(patient) and field_id = \(field)"
        case .samples(let samples): "\(owner) = \(patient) and kind = \(samples.rawValue)"
        default: "\(owner) = \(patient)"
        }
    }

    private var isFromSource: SQL { isSamples ? "true" : "stored.source_time is not null" }

    /// The rows that someone typed in, or that an app wrote through the API.
    func typedRows(on days: ClosedRange<Day>) throws -> [FactRow] {
        guard !isSamples else { return [] }
        let isOwn: SQL = kind.relation == EntryRow.relation ? "and origin is null" : ""
        return try rows(
            where: """
                \(isOfPatient) and local_day between \(days.lowerBound) and \(days.upperBound) and source_time is null
                and data_source not in ('calculated', 'strava') \(isOwn)
                """)
    }

    func rows(where condition: SQL) throws -> [FactRow] {
        let found = try connection.run(.json("select * from \(table) where \(condition)")).scalar ?? "[]"
        return try JSON(parsing: Data(found.utf8)).array?.compactMap(\.object) ?? []
    }

    /// What `replace` takes. It needs no connection.
    func json(of rows: [FactRow]) -> String {
        let whole = kind == .readings ? rows.map { $0.merging(["is_confirmed": false]) { own, _ in own } } : rows
        return "[\(whole.map(JSON.text(ofKnown:)).joined(separator: ","))]"
    }

    /// Makes the rows from sources on some days equal to a list, and marks what changed. A row that was edited by hand
    /// stays even where its source has withdrawn it.
    /// - Parameters:
    ///   - edited: The edits that the rows were worked out under.
    ///   - released: The edited rows that go all the same, because their import is undone.
    /// - Returns: How many rows differed.
    func replace(on days: ClosedRange<Day>, with json: String, edited: [RecordEdit], released: [UUID]) throws -> Int {
        if edited.isEmpty, released.isEmpty, let count = try fill(days, with: json) { return count }
        let assignments = columns.map { "\(identifier: $0) = excluded.\(identifier: $0)" as SQL }.joined(by: ", ")

        // An edit that was made since the edits were read is left alone too, until its own refresh.
        let isEdited: SQL = """
            stored.id in (select id from public.patient_record_edits where patient_id = \(patient) and not is_applied
                and id <> all(\(edited.map(\.id))::uuid[]))
            """
        let kept = edited.filter { $0.state == .kept }.map(\.id)
        // "Is true" has the planner hash each list. As a join, it may search the table once for every new row.
        // Citus runs the parts one after another, and unless `moved` is materialized it would run after `written`.
        let result = try connection.run(
            """
            with fresh as materialized (select * from json_populate_recordset(null::\(table), \(json))),
            gone as (
                delete from \(table) as stored where \(isOfPatient) and \(isFromSource)
                    and local_day between \(days.lowerBound) and \(days.upperBound) and id <> all(\(kept)::uuid[]) and not \(isEdited)
                    and (id in (select id from fresh)) is not true
                returning \(subject) as subject, local_day
            ), moved as materialized (
                select \(subject) as subject, local_day from \(table) where \(isOfPatient)
                    and local_day between \(days.lowerBound.advanced(by: -RecordResolver.margin)) and \(days.upperBound.advanced(by: RecordResolver.margin))
                    and (id in (select id from fresh)) is true and ((id, local_day) in (select id, local_day from fresh)) is not true
            ), written as (
                insert into \(table) as stored (\(owner), \(list(firstColumns + columns)))
                select \(patient), \(list(firstColumns + columns)) from fresh
                on conflict (\(owner), id) do update set \(assignments)
                where \(isFromSource) and (\(list(columns, of: "stored."))) is distinct from (\(list(columns, of: "excluded.")))
                returning \(subject) as subject, local_day
            ), marked as (
                insert into derived.marks (patient_id, subject, day, is_by_hand)
                select \(patient), subject, local_day, false from (table gone union table moved union table written) as changed
            )
            select (select count(*) from gone) + (select count(*) from written)
            """)
        return try (result.scalar.flatMap(Int.init) ?? 0) + remove(released)
    }

    /// Days that have no rows yet, as in a first import, have nothing to compare with, and a plain insert is faster.
    /// - Returns: How many rows it wrote; `nil` if it wrote none, because some were there already.
    private func fill(_ days: ClosedRange<Day>, with json: String) throws -> Int? {
        let existing: SQL =
            "select from \(table) where \(isOfPatient) and local_day between \(days.lowerBound) and \(days.upperBound) limit 1"
        guard json.utf8.count > Self.leastFilledBytes, try connection.run(existing).affected == 0 else { return nil }
        do {
            let results = try connection.run([
                "savepoint filling",
                """
                with written as (
                    insert into \(table) (\(owner), \(list(firstColumns + columns)))
                    select \(patient), \(list(firstColumns + columns)) from json_populate_recordset(null::\(table), \(json))
                    returning \(subject) as subject, local_day
                ), marked as (
                    insert into derived.marks (patient_id, subject, day, is_by_hand)
                    select \(patient), subject, local_day, false from written group by subject, local_day
                )
                select count(*) from written
                """, "release savepoint filling",
            ])
            return results[1].scalar.flatMap(Int.init) ?? 0
        } catch let error as PostgresError where error.code == PostgresError.uniqueViolation {
            // One of the rows has moved here from another day.
            try connection.run("rollback to savepoint filling")
            return nil
        }
    }

    private func list(_ names: [String], of alias: String = "") -> SQL {
        names.map { "\(raw: alias)\(identifier: $0)" as SQL }.joined(by: ", ")
    }

    /// - Returns: How many were there.
    func remove(_ ids: [UUID]) throws -> Int {
        ids.isEmpty ? 0 : try marking("delete from \(table) where \(owner) = \(patient) and id = any(\(ids))")
    }

    /// Sets some columns of a typed row.
    func update(_ id: UUID, to values: FactRow) throws -> Int {
        let names = values.keys.sorted().map { "\(identifier: $0)" as SQL }.joined(by: ", ")
        return try marking(
            """
            update \(table) set (\(names)) = (select \(names) from json_populate_record(null::\(table), \(JSON.object(values).text)))
            where \(owner) = \(patient) and id = \(id)
            """)
    }

    /// Puts a typed row back as it was.
    func insert(typed row: FactRow) throws -> Int {
        var row =
            kind == .readings ? row.merging(["is_confirmed": false, "is_doubtful": false]) { own, _ in own } : row
        row["patient_id"] = .string(patient.sqlText)
        return try marking(
            "insert into \(table) select * from json_populate_record(null::\(table), \(JSON.object(row).text)) on conflict do nothing"
        )
    }

    private func marking(_ change: SQL) throws -> Int {
        try connection.run(
            """
            with changed as (\(change) returning \(subject) as subject, local_day)
            insert into derived.marks (patient_id, subject, day, is_by_hand) select \(patient), subject, local_day, false from changed
            """
        ).affected
    }
}
