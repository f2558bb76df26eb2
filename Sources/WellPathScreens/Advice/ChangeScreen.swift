/// Why a score changed between two days, in figures that add up as they are shown.
package struct ChangeScreen: Sendable {
    package struct Line: Sendable {
        package let title: String
        package let detail: String?
        package let item: CatalogItem?
        package let lesson: Lesson?
        package fileprivate(set) var points: Double
    }

    package static let places: Int = 1

    package let days: ClosedRange<Day>
    /// Rounded to `places`; `nil` on a day without a score.
    package let from: Double?
    package let to: Double?
    package let groups: [(cause: ScoreChange.Cause, lines: [Line])]

    package init(_ context: PatientContext, over days: ClosedRange<Day>, pillar: Pillar?) async throws {
        let change = try await context.backend.answer(
            ExplainChange(from: days.lowerBound, to: days.upperBound, pillarId: pillar?.id))
        self.days = days
        from = change.from?.rounded(places: Self.places)
        to = change.to?.rounded(places: Self.places)
        var lines = change.items.filter { $0.cause != .reweighted }.map {
            (cause: $0.cause, line: Line($0, in: context))
        }
        let shifted = change.items.filter { $0.cause == .reweighted }.sum(of: \.points)
        let moved = Line(title: "Points moved between items", detail: nil, item: nil, lesson: nil, points: shifted)
        lines.append((.reweighted, moved))
        let total = change.items.isEmpty ? 0 : (to ?? 0) - (from ?? 0)
        let shares = lines.map(\.line.points).apportioned(toAddUpTo: total, places: Self.places)
        for (index, points) in shares.enumerated() { lines[index].line.points = points }
        let newer = Set(lines.map(\.cause)).filter { !$0.isKnown }.sorted { $0.rawValue < $1.rawValue }
        groups = (ScoreChange.Cause.allCases + newer).map { cause in
            (cause, lines.filter { $0.cause == cause && $0.line.points != 0 }.map(\.line))
        }.filter { !$1.isEmpty }
    }

    /// The first day that has a score.
    package static func firstDay(_ context: PatientContext, pillar: Pillar?) async throws -> Day? {
        let query = Query<ScoreHistoryRow>()
            .filter(.patientId, .equals, context.id)
            .filter(.scope, .equals, pillar?.id ?? ScoreRow.overallScope)
        return try await context.backend.fetch(query.order(by: .day).page(limit: 1)).first?.day
    }

    /// The days in a form's `from` and `to`.
    package static func days(from form: inout Form, today: Day) -> ClosedRange<Day>? {
        let (first, last) = (form.day("from", notAfter: today), form.day("to", notAfter: today))
        guard let first, let last else { return nil }
        return min(first, last)...max(first, last)
    }
}

extension ChangeScreen.Line {
    fileprivate init(_ change: ScoreChange.Item, in context: PatientContext) {
        let item = CatalogItem(change.itemId, in: context)
        let lesson = context.catalog.lesson(change.itemId)
        guard item?.isHidden != true else {
            self.init(title: "Hidden item", detail: nil, item: nil, lesson: nil, points: change.points)
            return
        }
        let before = change.from.flatMap { item?.text($0) }
        let after = change.to.flatMap { item?.text($0) }
        let isMove = [.changed, .answeredDifferently].contains(change.cause) && before != after
        self.init(
            title: item?.title ?? lesson?.title ?? change.itemId,
            detail: isMove ? "\(before ?? "Not asked") → \(after ?? "Not asked")" : after ?? before,
            item: item, lesson: lesson, points: change.points)
    }
}

extension ScoreChange.Cause {
    package var title: String {
        switch self {
        case .changed: "Real changes"
        case .answeredDifferently: "Tracking took over, or stopped"
        case .lesson: "Lessons"
        case .newlyMeasured: "Newly measured or answered"
        case .expired: "Too old to count"
        case .setAside: "No longer scored"
        case .reweighted: "Weights"
        default: "Other changes"
        }
    }

    package var explanation: String? {
        switch self {
        case .answeredDifferently:
            "What was logged differs from the estimate in the questions. The habit itself may not have changed."
        case .newlyMeasured:
            """
            Health may be just as it was: more of it is known. \
            An item above the average so far adds points, and one below takes some.
            """
        case .expired: "Nothing new was found. A good result that expires costs points, and a poor one gives some back."
        case .setAside: "It does not apply any more, or a better measure has taken its place."
        case .reweighted: "When an item starts or stops applying, the others' shares move."
        default: nil
        }
    }
}
