import Foundation

/// What a person must be burning, given what they ate and what their weight did. The thresholds are our choice.
package enum ImpliedExpenditure: Equatable, Sendable {
    /// In kcal a day. The margin is two standard errors of the weight's slope, and allows for no error in logging.
    case estimate(calories: Double, margin: Double, intake: Double, kilogramsPerWeek: Double, days: Int)
    case needsDays(have: Int)
    case needsWeighIns
    /// The figures give an expenditure that nobody has, so some food or weight must be missing or wrong.
    case implausible

    package static let windowDays: Int = 42
    package static let fewestDays: Int = 21
    package static let fewestWeighIns: (count: Int, daysApart: Int) = (3, 14)
    /// A rule of thumb that we adopt. It holds poorly in the first weeks of a diet, when much of the change is water.
    package static let caloriesPerKilogram: Double = 7700

    package init(_ summaries: [DailySummary], completeDays: Set<Day>, today: Day) {
        let window = today.advanced(by: -Self.windowDays)...today
        let eaten = summaries.filter { window.contains($0.date) && $0.foodCount > 0 && completeDays.contains($0.date) }
        guard eaten.count >= Self.fewestDays, let first = eaten.map(\.date).min(), let last = eaten.map(\.date).max()
        else {
            self = .needsDays(have: eaten.count)
            return
        }
        // The morning after the last day shows that day's effect.
        let weighed = summaries.filter { $0.isWeighed && (first...last.advanced(by: 1)).contains($0.date) }
            .compactMap { summary in summary.weight.map { (x: Double(first.distance(to: summary.date)), y: $0) } }
        let days = weighed.map(\.x)
        guard weighed.count >= Self.fewestWeighIns.count,
            (days.max() ?? 0) - (days.min() ?? 0) >= Double(Self.fewestWeighIns.daysApart)
        else {
            self = .needsWeighIns
            return
        }
        let count = Double(weighed.count)
        let centred = weighed.map { (x: $0.x - weighed.sum(of: \.x) / count, y: $0.y - weighed.sum(of: \.y) / count) }
        let spread = centred.sum { $0.x * $0.x }
        let slope = centred.sum { $0.x * $0.y } / spread
        let error = (centred.sum { pow($0.y - slope * $0.x, 2) } / (count - 2) / spread).squareRoot()
        let intake = eaten.sum { Double($0.caloriesConsumed) } / Double(eaten.count)
        let calories = intake - slope * Self.caloriesPerKilogram
        self =
            (1000...7000).contains(calories)
            ? .estimate(
                calories: calories, margin: 2 * error * Self.caloriesPerKilogram, intake: intake,
                kilogramsPerWeek: slope * 7, days: eaten.count)
            : .implausible
    }
}
