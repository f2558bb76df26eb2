import Foundation

/// A weigh-in, with the smoothed weight as of it. In kg.
package struct TrendPoint: Sendable {
    /// How much of the old trend survives each day. Our choice: a change shows by half within a week.
    private static let memory: Double = 0.9

    package let day: Day
    package let weight: Double
    package let trend: Double

    /// An exponential average that allows for gaps: the longer since the last weigh-in, the more a new one counts.
    /// - Parameter summaries: Oldest first.
    package static func all(in summaries: [DailySummary]) -> [TrendPoint] {
        summaries.filter(\.isWeighed).reduce(into: []) { points, summary in
            guard let weight = summary.weight else { return }
            let trend = points.last.map {
                weight + ($0.trend - weight) * pow(memory, Double($0.day.distance(to: summary.date)))
            }
            points.append(TrendPoint(day: summary.date, weight: weight, trend: trend ?? weight))
        }
    }
}
