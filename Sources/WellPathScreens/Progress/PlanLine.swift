import WellPathAPI

/// A plan, and where its habit stands.
package struct PlanLine: Sendable {
    package let plan: Plan
    package let progress: PlanProgress
    /// What is logged for it; `nil` for something that is done once, or if its tracker was deleted.
    package let item: TodayItem?
    /// Why it should not be followed just now. It is then off Today, and sends no reminder.
    package let pause: String?
    package let isRunning: Bool
    /// For a weight goal, the newest weight since it began, in kilograms.
    private let weight: Double?
    private let context: PatientContext

    init(_ plan: Plan, in context: PatientContext) async throws {
        self.plan = plan
        self.context = context
        isRunning = plan.isRunning(on: context.today)
        item =
            plan.isWeightGoal
            ? context.catalog.marker(Plan.weightKey).map(TodayItem.init)
            : plan.trackerKey.flatMap { TodayItem(key: $0, in: context) }
        pause = isRunning ? context.reasonToPause(plan) : nil
        progress = PlanProgress(plan, values: try await context.habit(of: plan), today: context.today)
        weight = try await context.weighings(for: plan).last?.value
    }

    package var title: String { context.words(plan.title) }
    package var tracker: Tracker? { if case .tracker(let tracker) = item { tracker } else { nil } }
    package var color: String { tracker.flatMap(context.pillar(of:))?.color ?? "accent" }
    package var isActive: Bool { isRunning && pause == nil }

    /// Such as `Vegetables: at least 3 servings a day`.
    package var goal: String {
        guard let form = plan.goalForm, let bound = plan.goalAtLeast ?? plan.goalBelow else {
            return "To do by \(context.text(plan.endsOn))"
        }
        guard !plan.isWeightGoal else { return "Weigh yourself at least once a week" }
        let period = form == .dailyMean ? tracker?.goalSuffix(per: .day) ?? " a day" : " a week"
        let isEveryDay = form == .weeklyDays && bound >= 7
        let amount =
            isEveryDay ? "every day" : "\(plan.goalAtLeast == nil ? "under" : "at least") \(quantity(bound))\(period)"
        return "\(tracker?.name ?? "A deleted tracker"): \(amount)"
    }

    /// `Week 2 of 4`, or how it ended.
    package var standing: String {
        if isRunning {
            let week = max(0, plan.startedOn.distance(to: context.today)) / 7 + 1
            return pause == nil ? "Week \(week) of \(plan.weekCount)" : "Paused"
        }
        return "\(plan.isDone ? "Done" : plan.stoppedOn == nil ? "Ended" : "Stopped") \(context.text(plan.lastDay))"
    }

    /// `Kept in 3 of 4 weeks`; `nil` until a week has an outcome.
    package var record: String? {
        let unlogged = progress.count(.unlogged)
        let judged = progress.weeks.count - progress.count(.open)
        guard judged > 0 else { return nil }
        guard unlogged < judged else { return "Too little was logged to tell how it went" }
        return "\(plan.isWeightGoal ? "Weighed" : "Kept") in \(progress.count(.kept)) of \(judged.counting("week"))"
            + (unlogged > 0 && !plan.isWeightGoal ? ", with too little logged in \(unlogged)" : "")
    }

    /// Today's amount for a daily goal, and otherwise this week's.
    package var current: Double? { plan.goalForm == .dailyMean ? progress.todayValue : progress.weeks.last?.amount }

    /// What Today shows for it, which for a weight goal is the weight.
    package var currentQuantity: Quantity? {
        plan.isWeightGoal ? weight.flatMap(quantity(weight:)) : current.map(quantity)
    }

    private func quantity(weight: Double) -> Quantity? {
        context.catalog.marker(Plan.weightKey).map(context.unit(of:)).map {
            Quantity(calculated: $0.fromReference(weight), in: $0)
        }
    }

    package func quantity(_ amount: Double) -> Quantity {
        guard plan.goalForm != .weeklyDays else { return Quantity(days: amount) }
        return tracker.map { context.format(of: $0).quantity(amount) } ?? Quantity(parts: [(amount.text(upTo: 1), "")])
    }

    /// What `current` is held against, as in `Goal 6,000 steps today`.
    package var target: String {
        if plan.isWeightGoal, let aim = quantity(weight: plan.targetValue) { return "Goal \(aim)" }
        guard let bound = plan.goalAtLeast ?? plan.goalBelow else { return goal }
        let period = plan.goalForm == .dailyMean ? "today" : "this week"
        return "\(plan.goalAtLeast == nil ? "Under" : "Goal") \(quantity(bound)) \(period)"
    }

    /// From 0 to 1. A limit has none.
    package var shareOfTarget: Double? {
        guard plan.isWeightGoal else { return plan.goalAtLeast.map { min(1, (current ?? 0) / $0) } }
        let lost = plan.startValue - (weight ?? plan.startValue)
        return plan.startValue > plan.targetValue ? min(1, max(0, lost / (plan.startValue - plan.targetValue))) : nil
    }

    package func verdict(on week: PlanProgress.Week) -> (label: String, tone: Tone) {
        switch week.outcome {
        case .kept: ("Kept", .good)
        case .missed: ("Not kept", .fair)
        case .unlogged: ("Too little logged", .neutral)
        case .open: (isRunning ? "Under way" : "Cut short", .neutral)
        }
    }

    /// What was logged in one of its weeks.
    package func text(of week: PlanProgress.Week) -> String {
        guard let amount = week.amount else { return "Nothing logged" }
        let basis = "over \(week.loggedDays.counting("logged day"))"
        return switch plan.goalForm {
        case .dailyMean: "\(quantity(amount)) on average, \(basis)"
        case .weeklyTotal: "\(quantity(amount)), \(basis)"
        default: quantity(amount).description
        }
    }
}

extension Quantity {
    init(days count: Double) { self.init(parts: [(count.text(upTo: 0), count == 1 ? "day" : "days")]) }
}

extension PatientContext {
    /// Those that are not hidden, the newest first.
    /// - Parameter first: Leaves out those that were due to end before this day.
    package func plans(endingFrom first: Day? = nil) async throws -> [Plan] {
        var query = Query<Plan>().filter(.patientId, .equals, id)
        if let first { query = query.filter(.endsOn, .atLeast, first) }
        return try await backend.fetch(query.order(by: .startedOn, ascending: false).order(by: .id).page(limit: 40))
            .filter { CatalogItem($0.itemId, in: self)?.isHidden != true }
    }

    func reasonToPause(_ plan: Plan) -> String? {
        notices.contains(where: \.isPressing)
            ? "A notice for today comes first." : caution(against: catalog.cautions(against: plan))
    }

    /// - Parameter first: Leaves out those that ended before this day.
    package func planLines(endingFrom first: Day? = nil) async throws -> [PlanLine] {
        try await plans(endingFrom: first).filter { $0.lastDay >= first ?? $0.lastDay }.concurrentMap {
            try await PlanLine($0, in: self)
        }
    }

    /// Oldest first. There are none unless it is a weight goal.
    fileprivate func weighings(for plan: Plan) async throws -> [Reading] {
        guard plan.isWeightGoal, let weight = catalog.marker(Plan.weightKey) else { return [] }
        return try await readings(of: weight, on: plan.startedOn...plan.lastDay)
    }

    /// The habit on each day that it was logged.
    fileprivate func habit(of plan: Plan) async throws -> [Day: Double] {
        let days = plan.startedOn...plan.lastDay
        if plan.isWeightGoal {
            return Dictionary(try await weighings(for: plan).map { ($0.day, 1) }, uniquingKeysWith: keepLast)
        }
        let terms = catalog.terms(of: plan)
        guard !terms.isEmpty else { return [:] }
        let amounts = try await rollups(of: terms.map(\.metric), by: .day, on: days).map { rollup in
            (rollup.firstDay, rollup.total * (terms.first { $0.metric == rollup.metricId }?.weight ?? 0))
        }
        return Dictionary(amounts, uniquingKeysWith: +)
    }
}
