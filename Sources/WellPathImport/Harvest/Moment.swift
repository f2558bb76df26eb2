import Foundation

/// When something happened, as far as a file says.
struct Moment {
    let instant: Date
    /// False where only the day is known; then the instant is its noon.
    var hasTime: Bool = true
    /// Where it happened.
    let zone: TimeZone
    /// The day that the file itself names, where it gives a true local time in a zone that has no name.
    var writtenDay: Day?

    var day: Day { Day(instant, in: zone) }
    /// What the local clock showed, labelled UTC.
    var clock: Date { instant + Double(zone.secondsFromGMT(for: instant)) }

    init(_ instant: Date, in zone: TimeZone) { (self.instant, self.zone) = (instant, zone) }

    /// - Parameter seconds: By the clock in `zone`, or by one `offset` ahead of UTC.
    init(_ day: Day, seconds: Double?, offset: Int? = nil, in zone: TimeZone) {
        let clock = day.midnight + (seconds ?? 43_200)
        let estimate = clock - Double(zone.secondsFromGMT(for: clock))
        self.init(clock - Double((seconds == nil ? nil : offset) ?? zone.secondsFromGMT(for: estimate)), in: zone)
        (hasTime, writtenDay) = (seconds != nil, offset ?? 0 == 0 ? nil : day)
    }
}
