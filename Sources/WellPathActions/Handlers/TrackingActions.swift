import Foundation
import Postgres
import WellPathAPI
import WellPathStore

extension LogEntry: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        let zone = try connection.clock(of: patient).zone
        try PatientTable(EntryRow.relation, of: patient, on: connection).insertOnce(
            id, entry.values + entry.times(in: zone, secondsAgo: try checked(secondsAgo: secondsAgo)))
    }
}

extension UpdateEntry: RevisableAction {
    package func stored(for patient: UserID, on connection: Connection) throws -> UpdateEntry? {
        try lockedRow(of: patient, on: connection).map(UpdateEntry.init(keeping:))
    }

    package func apply(for patient: UserID, on connection: Connection) throws {
        guard let row = try lockedRow(of: patient, on: connection) else { throw DomainError.noSuchRow }
        var values = try entry.values
        // Its times are read in the zone that it was made in.
        if let start = entry.localTime, start.wholeMinutes != row.localTime.wholeMinutes {
            values.append(("recorded_at", .instant(start, in: row.timeZone)))
        }
        if entry.localEndTime?.wholeMinutes != row.localEndTime?.wholeMinutes {
            values.append(("ended_at", .instant(entry.localEndTime, in: row.timeZone)))
        }
        try PatientTable(EntryRow.relation, of: patient, on: connection)
            .update(id, from: UpdateEntry(keeping: row).entry.values, to: values)
    }

    private func lockedRow(of patient: UserID, on connection: Connection) throws -> EntryRow? {
        let isThisRow: SQL = "patient_id = \(patient) and id = \(id)"
        let locked = try connection.run(
            "select has_column_privilege('public.patient_data_entry_values', 'notes', 'select') from public.patient_data_entry_values where \(isThisRow) for no key update"
        )
        // A carer may change their own entry without being shown anyone's notes.
        return try locked.scalar.flatMap { seesNotes in
            try connection.all(
                EntryRow.self,
                "select * from \(raw: seesNotes == "t" ? "public" : "masked").patient_data_entry_values where \(isThisRow)"
            ).first
        }
    }
}

extension DeleteEntry: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        try PatientTable(EntryRow.relation, of: patient, on: connection).delete(id)
    }
}

extension SaveTrackerSettings: RevisableAction {
    /// A tracker with no row has settings all the same, which follow the catalog.
    package func stored(for patient: UserID, on connection: Connection) throws -> SaveTrackerSettings? {
        SaveTrackerSettings(
            settings: try lockedRow(of: patient, on: connection) ?? TrackerSettings(trackerKey: settings.trackerKey))
    }

    package func apply(for patient: UserID, on connection: Connection) throws {
        let changes = settings.values.differing(from: try lockedRow(of: patient, on: connection)?.values ?? [])
        guard !changes.isEmpty else { return }
        try PatientTable(TrackerSettings.relation, of: patient, on: connection)
            .upsert(key: ("tracker_key", "\(settings.trackerKey)"), changes)
    }

    private func lockedRow(of patient: UserID, on connection: Connection) throws -> TrackerSettings? {
        try connection.lockedRow(where: "patient_id = \(patient) and tracker_key = \(settings.trackerKey)")
    }
}

extension MarkDay: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        try connection.run(
            isComplete
                ? "insert into public.patient_complete_days (patient_id, day) values (\(patient), \(day)) on conflict do nothing"
                : "delete from public.patient_complete_days where patient_id = \(patient) and day = \(day)")
    }
}

extension ArrangeToday: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        guard pinned.count + unpinned.count <= 500 else { throw DomainError(.malformed, "Give at most 500 items.") }
        let table = PatientTable(TrackerSettings.relation, of: patient, on: connection)
        let places: [(key: String, order: Int?)] = unpinned.map { ($0, nil) } + pinned.enumerated().map { ($1, $0) }
        for (key, order) in places {
            try table.upsert(
                key: ("tracker_key", "\(key)"), [("is_pinned", "\(order != nil)"), ("pin_order", "\(order)")])
        }
    }
}

extension TrackerSettings {
    fileprivate var values: [Assignment] {
        [
            ("is_pinned", "\(isPinned)"), ("goal_at_least", "\(goalAtLeast)"), ("goal_at_most", "\(goalAtMost)"),
            ("goal_per", "\(goalPer?.rawValue)"),
        ]
    }
}

extension EntryDraft {
    fileprivate var values: [Assignment] {
        get throws {
            [
                ("field_id", "\(fieldId)"), ("field_value", "trim_scale(\(fieldValue)::numeric)"), ("unit", "\(unit)"),
                ("details", "\(try JSONEncoder.wellPath.text(details ?? [:]))"), ("notes", "\(notes)"),
            ]
        }
    }

    fileprivate func times(in zone: String, secondsAgo: Double) -> [Assignment] {
        [
            (
                "recorded_at",
                localTime == nil
                    ? "private.now() - make_interval(secs => \(secondsAgo))" : .instant(localTime, in: zone)
            ),
            ("ended_at", .instant(localEndTime, in: zone)),
        ]
    }
}
