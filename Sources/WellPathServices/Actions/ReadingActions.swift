import Foundation

extension RecordReadings: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        guard (1...Limits.rows).contains(readings.count) else {
            throw BackendError.badBody("Send from 1 to \(Limits.rows) readings at a time.")
        }
        let clock = try connection.clock(of: patient)
        let request = (requestId ?? UUID()).sqlText
        try connection.run(
            readings.enumerated().map { position, entry -> SQL in
                // The id follows from the content too, so a reused request id can never swallow a different reading.
                let identity = "\(request) \(position) \(try JSONEncoder.wellPath.text(entry))"
                let values = entry.values + [("reading_date", try entry.instant(by: clock))]
                return """
                    insert into public.patient_marker_values_history (patient_id, id, \(values.map(\.column).joined(by: ", ")))
                    values (\(patient), md5(\(identity))::uuid, \(values.map(\.value).joined(by: ", ")))
                    on conflict do nothing
                    """
            })
    }
}

extension UpdateReading: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        let instant = try reading.instant(by: try connection.clock(of: patient))
        let table: SQL = "public.patient_marker_values_history"
        let row: SQL = "patient_id = \(patient) and id = \(id)"
        let changed = try connection.run([
            "update \(table) set \(reading.values.map { "\($0) = \($1)" as SQL }.joined(by: ", ")) where \(row)",
            // A reading that stays on its day keeps its time.
            "update \(table) set reading_date = \(instant), time_zone = null where \(row) and local_day <> \(reading.day)",
        ])[0]
        guard changed.affected > 0 else { throw BackendError.noSuchReading }
    }
}

extension DeleteReading: ServerAction {
    func apply(for patient: UUID, on connection: Connection) throws {
        let deleted = try connection.run(
            "delete from public.patient_marker_values_history where patient_id = \(patient) and id = \(id)")
        guard deleted.affected > 0 else { throw BackendError.noSuchReading }
    }
}

extension ReadingEntry {
    fileprivate var values: [Assignment] {
        [
            ("marker_name", "\(markerName)"), ("marker_value", "trim_scale(\(markerValue)::numeric)"),
            ("marker_unit", "\(markerUnit)"),
            ("comparator", "\(comparator?.rawValue)"), ("lab_range_low", "trim_scale(\(labRangeLow)::numeric)"),
            ("lab_range_high", "trim_scale(\(labRangeHigh)::numeric)"), ("is_fasting", "\(isFasting)"),
            ("notes", "\(notes)"),
        ]
    }

    fileprivate func instant(by clock: PatientClock) throws -> SQL {
        guard day <= clock.today else {
            throw BackendError.invalid("The date of \(markerName) is in the future.")
        }
        return day == clock.today ? "now()" : "(\(day)::date + time '12:00') at time zone \(clock.zone)::text"
    }
}

extension BackendError {
    fileprivate static let noSuchReading: BackendError = BackendError.missing(
        "There is no such reading that you can change.")
}
