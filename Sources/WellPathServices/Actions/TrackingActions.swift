import Foundation

extension LogEntry: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        guard (0...1e9).contains(secondsAgo ?? 0) else {
            throw BackendError.badBody("seconds_ago must be from 0 to 1e9.")
        }
        let zone = try connection.clock(of: patient).zone
        try PatientTable(EntryRow.relation, of: patient, on: connection).insertOnce(
            id, entry.values + entry.times(in: zone, secondsAgo: secondsAgo ?? 0))
    }
}

extension UpdateEntry: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        let entries = PatientTable(EntryRow.relation, of: patient, on: connection)
        guard let old: EntryRow = try entries.find(id) else { throw BackendError.noSuchRow }
        // Its times are read in the zone that it was made in.
        let isMoved =
            [entry.localTime ?? old.localTime, entry.localEndTime].map { $0?.wholeMinutes }
            != [old.localTime, old.localEndTime].map { $0?.wholeMinutes }
        try entries.update(id, entry.values + (isMoved ? entry.times(in: old.timeZone) : []))
    }
}

extension DeleteEntry: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        try PatientTable(EntryRow.relation, of: patient, on: connection).delete(id)
    }
}

extension RestoreEntry: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        try PatientTable.restore(id, of: patient, on: connection)
    }
}

extension SaveTrackerSettings: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        try PatientTable(TrackerSettings.relation, of: patient, on: connection).upsert(
            key: ("tracker_key", "\(settings.trackerKey)"),
            [
                ("is_pinned", "\(settings.isPinned)"), ("goal_at_least", "\(settings.goalAtLeast)"),
                ("goal_at_most", "\(settings.goalAtMost)"), ("goal_per", "\(settings.goalPer?.rawValue)"),
            ])
    }
}

extension MarkDay: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        try connection.run(
            isComplete
                ? "insert into public.patient_complete_days (patient_id, day) values (\(patient), \(day)) on conflict do nothing"
                : "delete from public.patient_complete_days where patient_id = \(patient) and day = \(day)")
    }
}

extension SaveMedication: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        try PatientTable(Medication.relation, of: patient, on: connection).upsert(
            key: ("id", "\(medication.id)"),
            [
                ("name", "\(medication.name)"), ("dose", "\(medication.dose)"),
                ("times_per_day", "\(medication.timesPerDay)"),
                ("started_on", "\(medication.startedOn)"), ("ended_on", "\(medication.endedOn)"),
            ])
    }
}

extension DeleteMedication: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        try PatientTable(Medication.relation, of: patient, on: connection).delete(id)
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

    fileprivate func times(in zone: String, secondsAgo: Double = 0) -> [Assignment] {
        [
            (
                "recorded_at",
                localTime == nil ? "now() - make_interval(secs => \(secondsAgo))" : .instant(localTime, in: zone)
            ),
            ("ended_at", .instant(localEndTime, in: zone)),
        ]
    }
}
