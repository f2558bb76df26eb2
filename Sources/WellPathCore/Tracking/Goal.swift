/// A target for each day or each week, with at least one bound.
package struct Goal: Codable, Sendable {
    package var atLeast: Double?
    package var atMost: Double?
    /// `day` or `week`.
    package var per: Grain
    /// Whether the bounds count days with an entry, and not amounts.
    @EmptyIfAbsent package var countsDays: Bool

    package init(atLeast: Double?, atMost: Double?, per: Grain, countsDays: Bool) {
        self.atLeast = atLeast
        self.atMost = atMost
        self.per = per
        _countsDays = EmptyIfAbsent(wrappedValue: countsDays)
    }

    /// With a lower bound, the upper one only marks where the range ends: doing more breaks no streak.
    package func isMet(by amount: Double) -> Bool {
        atLeast.map { amount >= $0 - 1e-6 } ?? atMost.map { amount <= $0 + 1e-6 } ?? true
    }
}
