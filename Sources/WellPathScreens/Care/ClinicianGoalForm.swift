import Foundation
import WellPathAPI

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
            Self.noteField: goal?.note ?? "",
        ]).editingGoal(per: goal?.per, unit: unitText)
    }

    package func action(from form: inout Form, replacing old: ClinicianGoal?) -> Revision<SetGoal>? {
        typealias Field = GoalForm.Field
        func read(_ form: inout Form, _ field: String) -> Double? {
            form.number(field, within: limits).map { (unit?.toReference($0) ?? $0).rounded(places: 6) }
        }
        let least = form.value(of: Field.atLeast, stored: old?.atLeast, read)
        let most = form.value(of: Field.atMost, stored: old?.atMost, read)
        if let least, let most, least > most { form.reject(Field.atMost, "This is below the lower bound.") }
        var goal = SetGoal(subjectKey: key)
        goal.atLeast = least.flatMap { $0 > 0 ? $0 : nil }
        goal.atMost = most
        if form.isValid, goal.atLeast == nil, goal.atMost == nil {
            form.reject(Field.atLeast, "Give a lower bound, an upper one or both.")
        }
        // Bounds that count days are for a week, whatever period the goal had.
        let setsPeriod = old == nil || form.isEdited(unit == nil ? [Field.atLeast, Field.atMost] : [Field.per])
        let period: Grain = unit == nil || form[Field.per] == Grain.week.rawValue ? .week : .day
        goal.per = setsPeriod ? period : old?.per
        goal.note = form.value(of: Self.noteField, stored: old?.note) { $0.text($1, limit: 500) }
        return form.isValid ? Revision(goal, previous: SetGoal(keeping: old, for: key)) : nil
    }
}
