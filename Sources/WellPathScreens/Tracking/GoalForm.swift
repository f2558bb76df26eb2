import Foundation

/// A person's own goal for a tracker, in the unit that they see it in.
package struct GoalForm: Sendable {
    package enum Field {
        package static let atLeast: String = "at-least"
        package static let atMost: String = "at-most"
        package static let per: String = "per"
    }

    private let status: TrackerStatus
    private let unit: MarkerUnit
    /// The fields of the bounds that this person may set, with their labels.
    package let bounds: [(field: String, label: String)]

    package init(_ status: TrackerStatus, in context: PatientContext) {
        (self.status, unit) = (status, context.unit(of: status.tracker))
        let allowed = context.allowedBounds(of: status.tracker)
        bounds =
            (allowed.atLeast ? [(Field.atLeast, "At least")] : []) + (allowed.atMost ? [(Field.atMost, "At most")] : [])
    }

    /// Then the goal is always weekly.
    package var countsDays: Bool { status.tracker.target?.countsDays == true }
    package var unitText: String { countsDays ? "days a week" : unit.symbol }

    package var initial: Form {
        func text(_ bound: Double?) -> String {
            bound.map { (countsDays ? $0 : unit.fromReference($0)).text(upTo: 2) } ?? ""
        }
        let goal = status.goal
        return Form([
            Field.atLeast: text(goal?.atLeast), Field.atMost: text(goal?.atMost),
            Field.per: (goal?.per ?? .day).rawValue,
        ])
    }

    /// With both bounds empty, the catalog's target applies again.
    package func action(from form: inout Form) -> SaveTrackerSettings? {
        let per: Grain = countsDays || form[Field.per] == Grain.week.rawValue ? .week : .day
        // A day may add up to three of the largest entries, and a week to seven such days.
        let limit =
            countsDays
            ? 7
            : status.tracker.plausible(in: unit).upperBound * (status.tracker.isAveraged ? 1 : per == .week ? 21 : 3)
        let least = form.number(Field.atLeast, within: 0...limit)
        let most = form.number(Field.atMost, within: 0...limit)
        if let least, let most, least > most { form.reject(Field.atMost, "This is below the lower bound.") }
        func stored(_ bound: Double) -> Double { countsDays ? bound : unit.toReference(bound).rounded(places: 4) }
        var settings = status.settings
        settings.goalAtLeast = least.map(stored).flatMap { $0 > 0 ? $0 : nil }
        settings.goalAtMost = most.map(stored)
        settings.goalPer = per
        return form.isValid ? SaveTrackerSettings(settings: settings) : nil
    }
}
