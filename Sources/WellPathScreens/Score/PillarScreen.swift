/// One pillar and its three components; with `component`, the history is that component's.
package struct PillarScreen: Sendable {
    package let pillar: Pillar
    package let score: ScoreRow?
    package let history: LineChart
    /// Heaviest first.
    private let items: [ItemLine]

    package init(_ context: PatientContext, pillar id: String, component: Component? = nil, period: Period) async throws
    {
        guard let pillar = context.catalog.pillar(id) else { throw NotFound() }
        let history = Pending { try await context.historyChart(of: id, component: component, over: period) }
        let rows = Pending { try await context.items(where: .pillarId, is: id) }
        self.pillar = pillar
        let score = try await context.scores()[id]
        self.score = score
        items = try await rows.value.sorted { ($0.nominalPoints, $1.itemId) > ($1.nominalPoints, $0.itemId) }
            .compactMap { ItemLine($0, hasScore: score?.points != nil, in: context) }
        self.history = try await history.value
    }

    package var hasScore: Bool { score?.points != nil }

    package func items(of component: Component) -> [ItemLine] { items.filter { $0.row.component == component } }

    /// The scored items that are furthest from their full points.
    package var largestGaps: [ItemLine] {
        func gap(_ item: ItemLine) -> Double { item.row.maxPoints - item.row.points }
        return Array(
            items.filter { gap($0) >= 5 && !$0.isHidden && $0.row.itemType != .lesson }.sorted { gap($0) > gap($1) }
                .prefix(3))
    }

    /// The points that each component holds now, or its nominal share before there is a score.
    package var allocation: Doughnut {
        Doughnut(
            uncoloured: Component.allCases.map { component in
                (
                    component.title,
                    (hasScore ? score?.points(of: component).possible : nil) ?? pillar.share(of: component)
                )
            })
    }

    /// Each item's part of a component, were everything assessed.
    package func allocation(within component: Component) -> Doughnut {
        Doughnut(uncoloured: items(of: component).map { ($0.title, $0.row.nominalPoints) })
    }
}

/// A marker, a question or a lesson in a list.
package struct ItemLine: Sendable {
    package let row: ItemScoreRow
    package let title: String
    /// The reading in the person's unit, or the answer.
    package let value: String?
    /// Its points still show, so that the list adds up.
    package let isHidden: Bool
    /// Until its pillar has a score, a lone item would seem to hold all 900 points.
    package let showsPoints: Bool

    /// Fails for a row whose item has just left the catalog.
    init?(_ row: ItemScoreRow, hasScore: Bool, in context: PatientContext) {
        showsPoints = hasScore
        let shown: (title: String, value: String?)
        if let item = CatalogItem(row.itemId, in: context) {
            isHidden = item.isHidden
            shown = (item.title, item.marker == nil ? row.label : row.value.map { item.text($0, row.comparator) })
        } else if let lesson = context.catalog.lesson(row.itemId) {
            (isHidden, shown) = (context.profile.hidesWeight && lesson.concernsWeight, (lesson.title, nil))
        } else {
            return nil
        }
        self.row = row
        (title, value) = isHidden ? ("Hidden item", nil) : shown
    }
}

/// The pillars that one item feeds.
package struct Contributions: Sendable {
    package let pillars: [(pillar: Pillar, item: ItemScoreRow)]
    /// The ids of those that have a score, and so have points to show.
    package let scoredPillars: Set<String>

    init(of itemID: String, in context: PatientContext) async throws {
        let rows = try await context.items(where: .itemId, is: itemID)
        scoredPillars = Set(try await context.scores().filter { $1.points != nil }.keys)
        pillars = context.catalog.pillars.compactMap { pillar in
            rows.first { $0.pillarId == pillar.id }.map { (pillar, $0) }
        }
    }

    /// Status, reason and fraction are the same in every pillar.
    package var item: ItemScoreRow? { pillars.first?.item }

    package var allocation: Doughnut {
        Doughnut(pillars.map { ($0.pillar.name, $0.item.nominalPoints, $0.pillar.color) })
    }
}
