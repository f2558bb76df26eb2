/// One of the catalog's screens: which trackers it shows to this person, and over what span at first.
package struct ScreenPlan: Sendable {
    package let definition: ScreenDefinition
    package let pillar: Pillar
    /// A section leads in place of its tracker's total.
    package let placed: [(tracker: Tracker, section: TrackerSection?)]
    package let markers: [Marker]

    package init(_ context: PatientContext, screen id: String) throws {
        guard let definition = context.catalog.tracking.screen(id),
            let pillar = context.catalog.pillar(definition.screen.pillar)
        else { throw NotFound() }
        (self.definition, self.pillar) = (definition, pillar)
        placed = definition.placements.compactMap { placement in
            (try? context.tracker(placement.tracker)).map { tracker in
                (tracker, context.sections(of: tracker).first { $0.id == placement.section })
            }
        }
        markers = definition.screen.markers.compactMap(context.catalog.marker).filter { !context.hides($0) }
    }

    /// A night's stages are best seen one night at a time, and a habit's calendar a month at a time.
    package var defaultSpan: Span {
        let chart = placed.first.map { $0.section?.chart ?? $0.tracker.chart }
        let isNight = placed.first?.tracker.input == .sleep && chart == .stackedBars
        return definition.screen.panel == .screenings ? .year : isNight ? .day : chart == .heatMap ? .month : .week
    }
}

/// One tracker in full: its chart, goal, statistics and newest entries.
package struct TrackerScreen: Sendable {
    package static let recentEntries: Int = 5

    package let status: TrackerStatus
    package let unit: MarkerUnit
    package let chart: MetricChart
    package let statistics: Statistics
    package let entries: (lines: [EntryLine], hasMore: Bool)

    /// - Parameter symbol: A unit asked for, in place of the person's usual one.
    package init(
        _ context: PatientContext, tracker: Tracker, section: TrackerSection?, window: ChartWindow, unit symbol: String?
    ) async throws {
        let unit = context.unit(of: tracker, asked: symbol)
        let statistics = Pending {
            try await Statistics(
                context, tracker: tracker, metric: context.format(of: tracker).metric, unit: unit)
        }
        let entries = Pending { try await context.history(of: tracker, unit: unit, limit: Self.recentEntries) }
        (self.unit, status) = (unit, try await context.status(of: tracker, in: unit))
        chart = try await MetricChart(context, of: status, section: section, unit: unit, window: window)
        (self.statistics, self.entries) = try await (statistics.value, entries.value)
    }
}

extension MetricChart {
    /// A tracker's total against its goal, or one of its sections.
    package init(
        _ context: PatientContext, of status: TrackerStatus, section: TrackerSection?, unit: MarkerUnit,
        window: ChartWindow
    ) async throws {
        let tracker = status.tracker
        try await self.init(
            context, tracker: tracker,
            metrics: section.map { context.metrics(of: tracker, in: $0) } ?? [context.format(of: tracker).metric],
            type: section?.chart ?? tracker.chart, unit: unit, window: window, goal: section == nil ? status.goal : nil)
    }
}

extension PatientContext {
    /// Targets and tips are withheld where they do not hold for the person.
    package func paragraphs(of about: Tracker.About, notFor: [Condition]) -> [(title: String, text: String)] {
        let common = [("What it is", about.what), ("Why it matters", about.why)]
        guard caveat(for: notFor) == nil else {
            return common + [
                (
                    "Target",
                    "Given your profile, general targets may not suit you. Your care team can set one that does."
                )
            ]
        }
        return common + [("Target", about.target), ("Tips", about.tips)]
    }
}
