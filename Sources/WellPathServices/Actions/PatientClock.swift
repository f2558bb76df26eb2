import Foundation

extension Connection {
    /// The patient's date, time zone, and what their clock shows, labelled UTC.
    func clock(of patient: UUID) throws -> (today: Day, zone: String, time: Date) {
        let rows = try run(
            "select to_json(now() at time zone time_zone) #>> '{}', time_zone from public.users where id = \(patient)")
        guard let time = rows.scalar.flatMap(Date.init(iso8601:)), let zone = rows.values[0][1] else {
            throw BackendError(404, "P0002", "This account no longer exists.")
        }
        return (Day(time, in: .gmt), zone, time)
    }
}

extension SQL {
    /// The instant at which a clock in `zone` shows `time`.
    static func instant(_ time: Date?, in zone: String) -> SQL {
        "\(time?.iso8601)::timestamp at time zone \(zone)::text"
    }
}

extension Date {
    /// Forms give times to the minute, so within one a stored time counts as unchanged.
    var wholeMinutes: Double { (timeIntervalSince1970 / 60).rounded(.down) }
}
