/// How a day's entries become one value.
package enum Measure: String, Codable, Sendable {
    case sum, mean, count, share, distinct, perKilogram, detailSum, firstTime, lastTime, window
    case asleep, deep, core, rem, unstaged, awake, inBed, naps, latency, awakenings
    case deepShare, coreShare, remShare, awakeShare, efficiency
    case bedtime, wakeTime, bedtimeSpread, wakeTimeSpread

    /// What its values are.
    package enum Kind {
        /// In the tracker's own units.
        case amount
        case minutes, percent
        /// Minutes after midnight.
        case clock
        /// In the unit that the metric names.
        case other
    }

    package var kind: Kind {
        switch self {
        case .sum, .mean, .asleep, .deep, .core, .rem, .unstaged, .inBed: .amount
        case .window, .awake, .naps, .latency, .bedtimeSpread, .wakeTimeSpread: .minutes
        case .share, .deepShare, .coreShare, .remShare, .awakeShare, .efficiency: .percent
        case .firstTime, .lastTime, .bedtime, .wakeTime: .clock
        case .count, .distinct, .perKilogram, .detailSum, .awakenings: .other
        }
    }

    /// Whether the values of several days can be added up.
    package var isAdditive: Bool {
        [.sum, .count, .detailSum, .asleep, .deep, .core, .rem, .unstaged, .inBed, .naps].contains(self)
    }
}
