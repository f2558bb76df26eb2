import Foundation

/// One metric over one hour, day, week or month, in its tracker's first unit.
public struct Rollup: Codable, Sendable {
    public let metricId: String
    public let grain: Grain
    public let firstDay: Day
    /// Local clock times, labelled UTC. The end is the bucket's last second.
    public let periodStart: Date
    public let periodEnd: Date
    /// The mean of the day values. A share comes from summed parts, and variety from distinct sources.
    public let average: Double
    /// These three are over day values.
    public let total: Double
    public let least: Double
    public let most: Double
    public let entryCount: Int
    /// The days with a value. For a series, those are its parent's days.
    public let dayCount: Int
    /// What `average` was divided by, with which several buckets can be combined.
    public let weight: Double
}
