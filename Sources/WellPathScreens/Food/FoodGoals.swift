import Foundation
import WellPathAPI

/// A person's daily goals for food: their own, or else ours where those hold for them.
package struct FoodGoals: Sendable {
    /// The daily deficit of NICE's guideline on obesity (CG189), in kcal.
    private static let deficit: Double = 600
    /// A deficit never takes the suggestion below this, or below what the body uses at rest. Our choice.
    private static let fewestSuggested: Double = 1200

    private let context: PatientContext
    private let settings: [TrackerSettings]
    /// At rest, and over a whole day, in kcal.
    package let expenditure: (resting: Double, total: Double)?
    package private(set) var suggested: [Macro: Double] = [:]
    /// Whether the suggested calories allow for a weight goal.
    package private(set) var isLosingWeight: Bool = false

    package init(_ context: PatientContext) async throws {
        let settings = ChildTask { try await context.trackerSettings() }
        let plans = ChildTask { try await context.plans(endingFrom: context.today) }
        let body = try await context.backend.fetch(Query<BodySize>().filter(.id, .equals, context.id)).first
        self.context = context
        self.settings = try await settings.value
        expenditure = body?.bmr.map { ($0, $0 * (context.profile.activityLevel ?? .sedentary).factor) }
        func suits(_ macro: Macro) -> Bool {
            context.caution(against: context.catalog.tracking.tracker(macro.rawValue)?.notFor ?? []) == nil
        }
        guard context.suitsEnergyAdvice else { return }
        isLosingWeight = try await plans.value.contains { plan in
            let isFollowed = plan.isRunning(on: context.today) && context.reasonToPause(plan) == nil
            return plan.isWeightGoal && isFollowed && body?.weight ?? 0 > plan.targetValue
        }
        // Protein is the RDA, 0.8 g a kilogram. The shares of carbohydrate and fat are our choice.
        // Carbohydrate has 4 kcal a gram, and fat 9.
        suggested[.calories] = expenditure.map { resting, total in
            let reduced = min(total, max(total - Self.deficit, resting, Self.fewestSuggested))
            // Rounding must not take it below the resting expenditure.
            return isLosingWeight ? (reduced / 10).rounded(.up) * 10 : (total / 10).rounded() * 10
        }
        suggested[.protein] =
            !suits(.protein) || context.profile.hidesWeight
            ? nil : body?.weight.map { ($0 * 0.8).rounded() }
        suggested[.carbs] =
            context.cautions.holds(CautionID(.diabetes)) ? nil : goal(.calories).map { ($0 * 0.5 / 4).rounded() }
        suggested[.fat] = goal(.calories).map { ($0 * 0.3 / 9).rounded() }
        suggested[.fiber] =
            !suits(.fiber) ? nil : context.catalog.tracking.tracker(Macro.fiber.rawValue)?.target?.atLeast
    }

    package func goal(_ macro: Macro) -> Double? { context.hasEatingDisorder ? nil : own(macro) ?? suggested[macro] }

    package func limit(of nutrient: NutrientLimit) -> Double? {
        context.hasEatingDisorder ? nil : stored(nutrient.rawValue).goalAtMost ?? suggestedLimit(of: nutrient)
    }

    /// Sodium and saturated fat follow the US Dietary Guidelines. Sugars are the reference intake on British and European
    /// labels, which counts those of fruit and milk too.
    package func suggestedLimit(of nutrient: NutrientLimit) -> Double? {
        guard context.suitsEnergyAdvice else { return nil }
        return switch nutrient {
        case .sodium: context.cautions.holds(CautionID(rawValue: "abnormal_sodium")) ? nil : 2300
        case .sugars: context.cautions.holds(CautionID(.diabetes)) ? nil : 90
        case .saturatedFat: ((context.hidesCalories ? 2000 : goal(.calories) ?? 2000) * 0.1 / 9).rounded()
        }
    }

    package var group: ControlGroup {
        ControlGroup(
            controls: context.macros.map { $0.control(in: context).with(\.placeholder, suggested[$0]?.text(places: 0)) }
                + NutrientLimit.allCases.map {
                    Control($0.rawValue, "\($0.title), at most (\($0.unit))", .number, layout: .half)
                        .with(\.placeholder, suggestedLimit(of: $0)?.text(places: 0))
                },
            note: """
                Leave a goal empty to use our suggestion, if we have one. \
                Protein and \(context.words("fibre")) share their goals with their trackers. Goals do not change your score.
                """)
    }

    package var form: Form {
        let amounts =
            context.macros.map { ($0.rawValue, own($0)) }
            + NutrientLimit.allCases.map { ($0.rawValue, stored($0.rawValue).goalAtMost) }
        return Form(Dictionary(uniqueKeysWithValues: amounts.map { ($0, $1?.text(upTo: 1) ?? "") })).editing()
    }

    package func action(from form: inout Form) -> Revision<SaveFoodGoals>? {
        let edited = context.macros.filter { form.isEdited($0.rawValue) }
        let goals = edited.map { macro -> TrackerSettings in
            let amount = form.largeNumber(
                macro.rawValue, within: macro == .calories ? 1...10_000 : 1...1500, isWhole: macro == .calories,
                in: context.profile.region)
            if macro == .calories, let amount, amount < SaveFoodGoals.fewestCalories {
                form.reject(
                    macro.rawValue, "Eating this little needs a clinician's care, so we do not set it as a goal.")
            } else if macro == .calories, let amount, amount < expenditure?.resting ?? 0 {
                form.query(macro.rawValue, "That is less than your body is estimated to use at rest.")
            }
            return stored(macro.rawValue).withDailyGoal(amount)
        }
        let limits = NutrientLimit.allCases.filter { form.isEdited($0.rawValue) }.map { nutrient in
            var settings = stored(nutrient.rawValue)
            settings.goalAtMost = form.largeNumber(
                nutrient.rawValue, within: 1...20_000, isWhole: nutrient == .sodium, in: context.profile.region)
            return settings
        }
        guard form.isValid else { return nil }
        let changed = goals + limits
        return Revision(
            SaveFoodGoals(goals: changed), previous: SaveFoodGoals(goals: changed.map { stored($0.trackerKey) }))
    }

    private func stored(_ key: String) -> TrackerSettings {
        settings.first { $0.trackerKey == key } ?? TrackerSettings(trackerKey: key)
    }

    private func own(_ macro: Macro) -> Double? {
        let stored = stored(macro.rawValue)
        return (stored.goalAtLeast ?? stored.goalAtMost).map { ($0 / stored.daysInGoal).rounded(places: 1) }
    }
}

extension TrackerSettings {
    fileprivate var daysInGoal: Double { goalPer == .week ? 7 : 1 }

    /// Changes the one bound that the diary shows. A limit stays a limit, and a weekly goal stays weekly.
    fileprivate func withDailyGoal(_ amount: Double?) -> TrackerSettings {
        var changed = TrackerSettings(trackerKey: trackerKey)
        changed.isPinned = isPinned
        guard let amount else { return changed }
        let hasGoal = goalAtLeast != nil || goalAtMost != nil
        changed.goalPer = hasGoal ? goalPer : .day
        let bound = (amount * changed.daysInGoal).rounded(places: 4)
        if hasGoal, goalAtLeast == nil {
            changed.goalAtMost = bound
        } else {
            changed.goalAtLeast = bound
            changed.goalAtMost = goalAtMost.flatMap { $0 >= bound ? $0 : nil }
        }
        return changed
    }
}

extension PatientContext {
    /// Calories, or protein for those who hide them.
    package func headline(of nutrients: Nutrients) -> Quantity {
        hidesCalories
            ? Macro.protein.quantity(nutrients.protein).of("protein") : Macro.calories.quantity(nutrients.calories)
    }

    /// Those that the person has not hidden.
    package var macros: [Macro] { Macro.allCases.filter { $0 != .calories || !hidesCalories } }

    package var hidesCalories: Bool { profile.hidesWeight || hasEatingDisorder }

    /// The equations are for adults who are not pregnant, and counting can do harm with an eating disorder.
    package var suitsEnergyAdvice: Bool {
        person.conditions(on: today).isDisjoint(with: [.pregnancy, .eatingDisorder])
            && person.isAdult(on: today)
    }
}
