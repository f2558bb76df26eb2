import Foundation

/// A practice's goal for one marker or tracker, in the unit that the patient sees it in.
package struct ClinicianGoalForm: Sendable {
    package static let noteField: String = "note"

    package let title: String
    package let unitText: String
    /// Whether the goal can be for a day or for a week.
    package let asksPeriod: Bool
    private let key: String
    /// `nil` where the bounds count days in a week.
    private let unit: MarkerUnit?
    private let limits: ClosedRange<Double>

    package init(for key: String, in context: PatientContext) throws {
        self.key = key
        if let marker = context.catalog.marker(key) {
            let unit = context.decimalUnit(of: marker)
            title = context.name(of: marker)
            self.unit = unit
            asksPeriod = false
            limits = marker.plausible(in: unit)
        } else {
            let tracker = try context.tracker(key)
            let countsDays = tracker.target?.countsDays == true
            let unit = context.unit(of: tracker)
            title = tracker.name
            self.unit = countsDays ? nil : unit
            asksPeriod = !countsDays
            limits = 0...(countsDays ? 7 : tracker.plausible(in: unit).upperBound * (tracker.isAveraged ? 1 : 7))
        }
        unitText = unit?.symbol.withSuperscripts ?? "days a week"
    }

    package func form(of goal: ClinicianGoal?) -> Form {
        func text(_ bound: Double?) -> String { bound.map { (unit?.fromReference($0) ?? $0).text(upTo: 2) } ?? "" }
        return Form([
            GoalForm.Field.atLeast: text(goal?.atLeast), GoalForm.Field.atMost: text(goal?.atMost),
            GoalForm.Field.per: (goal?.per ?? .day).rawValue, Self.noteField: goal?.note ?? "",
        ])
    }

    package func action(from form: inout Form) -> SetGoal? {
        typealias Field = GoalForm.Field
        let least = form.number(Field.atLeast, within: limits)
        let most = form.number(Field.atMost, within: limits)
        if let least, let most, least > most { form.reject(Field.atMost, "This is below the lower bound.") }
        func stored(_ bound: Double) -> Double { (unit?.toReference(bound) ?? bound).rounded(places: 6) }
        var goal = SetGoal(subjectKey: key)
        goal.atLeast = least.map(stored).flatMap { $0 > 0 ? $0 : nil }
        goal.atMost = most.map(stored)
        if form.isValid, goal.atLeast == nil, goal.atMost == nil {
            form.reject(Field.atLeast, "Give a lower bound, an upper one or both.")
        }
        goal.per = unit == nil || form[Field.per] == Grain.week.rawValue ? .week : .day
        goal.note = form.text(Self.noteField, limit: 500)
        return form.isValid ? goal : nil
    }
}
