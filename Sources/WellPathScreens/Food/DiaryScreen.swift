import Foundation

/// One day of the food diary.
package struct DiaryScreen: Sendable {
    package struct Section: Sendable {
        /// `nil` for food that an app logged without one.
        package let meal: Meal?
        package let logs: [(log: FoodLog, isCounted: Bool)]
        package let total: Nutrients
        /// What this meal was the day before.
        package let dayBefore: [String]
    }

    package let day: Day
    package let sections: [Section]
    package let total: Nutrients
    package let goals: FoodGoals
    /// The servings that the day's food adds to each food group.
    package let groups: [(tracker: Tracker, amount: Quantity)]
    /// Whether some food's fibre is unknown, so that the total is only a least amount.
    package let lacksFiber: Bool
    package let isComplete: Bool

    package var isEmpty: Bool { sections.allSatisfy(\.logs.isEmpty) }

    package init(_ context: PatientContext, day: Day) async throws {
        let complete = Pending {
            try await context.backend.fetch(
                Query<CompleteDayRow>().filter(.patientId, .equals, context.id).filter(.day, .equals, day))
        }
        let goals = Pending { try await FoodGoals(context) }
        let both = try await context.foodLogs(on: day.advanced(by: -1)...day)
        let (logs, earlier) = (both.filter { $0.localDay == day }, both.filter { $0.localDay != day }.counted)
        let counted = logs.counted
        sections = (Meal.allCases + (logs.contains { $0.mealType == nil } ? [nil] : [])).map { meal in
            Section(
                meal: meal,
                logs: logs.filter { $0.mealType == meal }.map { log in (log, counted.contains { $0.id == log.id }) },
                total: Nutrients(adding: counted.filter { $0.mealType == meal }.map(\.helping.total)),
                dayBefore: earlier.filter { $0.mealType == meal }.map(\.foodName))
        }
        (self.day, total, lacksFiber) = (
            day, Nutrients(adding: counted.map(\.helping.total)), counted.contains { $0.fiber == nil }
        )
        groups = context.groups(in: counted.flatMap(\.helping.shares))
        (self.goals, isComplete) = (try await goals.value, try await !complete.value.isEmpty)
    }
}

extension PatientContext {
    private static let recentLogs: Int = 200

    /// In the order in which they were logged.
    package func foodLogs(on days: ClosedRange<Day>) async throws -> [FoodLog] {
        try await backend.fetchAll(
            Query<FoodLog>().filter(.userId, .equals, id).filter(.localDay, .atLeast, days.lowerBound).filter(
                .localDay, .atMost, days.upperBound
            )
            .order(by: .createdAt).order(by: .id))
    }

    package func foodLog(_ text: String) async throws -> FoodLog {
        try await backend.one(Query<FoodLog>().filter(.userId, .equals, id), .id, text)
    }

    package func ownFood(_ text: String) async throws -> OwnFood {
        try await backend.one(Query<OwnFood>().filter(.patientId, .equals, id), .id, text)
    }

    package func ownFoods() async throws -> [OwnFood] {
        try await backend.fetchAll(Query<OwnFood>().filter(.patientId, .equals, id).order(by: .name).order(by: .id))
    }

    /// The newest line of each food that was logged lately. Those most often eaten at this meal come first.
    package func recentFoods(for meal: Meal?, limit: Int) async throws -> [FoodLog] {
        let logs = try await backend.fetch(
            Query<FoodLog>().filter(.userId, .equals, id).order(by: .localDay, ascending: false).order(
                by: .createdAt, ascending: false
            )
            .page(limit: Self.recentLogs))
        let foods = Dictionary(grouping: logs.enumerated()) { $0.element.foodId ?? $0.element.foodName }.values.map {
            lines in
            (
                uses: lines.count { $0.element.mealType == meal }, age: lines[0].offset,
                log: (lines.first { $0.element.mealType == meal } ?? lines[0]).element
            )
        }
        return foods.sorted { ($1.uses, $0.age) < ($0.uses, $1.age) }.prefix(limit).map(\.log)
    }

    /// The food groups among some shares, leaving out protein and fibre.
    package func groups(in shares: [FoodShare]) -> [(tracker: Tracker, amount: Quantity)] {
        foodGroups.compactMap { tracker in
            let amount = shares.filter { $0.tracker == tracker.key }.sum(of: \.amount)
            return amount >= 0.05 ? (tracker, format(of: tracker, in: tracker.referenceUnit).quantity(amount)) : nil
        }
    }

    package var foodGroups: [Tracker] {
        ["VEGETABLES", "FRUITS", "LEGUMES", "WHOLE_GRAINS", "NUTS", "HEALTHY_FATS", "PROCESSED_MEAT"].compactMap {
            try? tracker($0)
        }
    }

    /// `Today`, `Yesterday`, or the date with its weekday.
    package func title(of day: Day) -> String {
        if day == today || day == today.advanced(by: -1) { return day == today ? "Today" : "Yesterday" }
        let date = day.components.year == today.components.year ? day.shortText(in: profile.region) : text(day)
        return "\(ChartWindow.weekday(day.weekday)), \(date)"
    }

    package var currentMeal: Meal { Meal(nearest: Dial.time(of: clock)) }
}

extension Backend {
    /// The row whose id an address names.
    func one<Row>(_ query: Query<Row>, _ column: Row.Column, _ text: String) async throws -> Row {
        guard let id = UUID(uuidString: text), let row = try await fetch(query.filter(column, .equals, id)).first else {
            throw NotFound()
        }
        return row
    }
}

extension Meal {
    package var title: String { self == .snack ? "Snacks" : rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}

extension Helping {
    /// `2 × 1 large (50 g)`, `150 g`, `1 serving`.
    package var amountText: String {
        let size = Double(size)?.text(upTo: Double(size) ?? 0 < 20 ? 1 : 0) ?? size
        let measure = Double(size) == nil && size.hasSuffix(unit) ? size : "\(size) \(unit)"
        if portionName == nil, isWeighed, let size = Double(self.size) {
            return "\((size * servings).text(upTo: 1)) \(unit)"
        }
        let one =
            portionName.map {
                !isWeighed ? $0 : $0.hasSuffix(")") ? "\($0.dropLast()), \(measure))" : "\($0) (\(measure))"
            } ?? measure
        return servings == 1 ? one : "\(servings.text(upTo: 2)) × \(one)"
    }

    var isWeighed: Bool { ["g", "ml"].contains(unit) }
}
