extension CatalogCheck {
    /// With Unassigned, as many series as there are colours for.
    private static let seriesLimit: Int = 16

    var trackingSubjects: [(name: String, rules: [Rule])] {
        let ids = tracking.trackers.flatMap { tracker in
            Set(tracker.units.map(tracker.id(in:)) + [tracker.key])
                + tracking.metrics(of: tracker).dropFirst().map(\.id)
        }
        let repeated = Dictionary(grouping: ids) { $0 }.filter { $1.count > 1 }.keys.sorted()
        let tests = tracking.lists[Screening.listID]?.options.map(\.id) ?? []
        let sources = questionsByPillar.values.joined().flatMap { $0.tracked?.from ?? [] }.map(\.metric)
        let overall: [Rule] = [
            (repeated.isEmpty, "these ids stand for more than one metric: \(repeated)"),
            (tracking.screens.map(\.screen.id).isDistinct, "screen ids must be distinct"),
            (tracking.lists.values.allSatisfy { $0.options.map(\.id).isDistinct }, "a list repeats an option"),
            (
                tracking.screenings.flatMap(\.tests).map(\.id).allSatisfy(tests.contains),
                "a screening names an unknown test"
            ),
            (
                sources.allSatisfy { tracking.owner(ofMetric: $0) != nil },
                "a question is tracked from an unknown metric"
            ),
        ]
        return [("tracking", overall)] + tracking.screens.map { ("screen \($0.screen.id)", rules(for: $0)) }
            + tracking.trackers.map { ("tracker \($0.key)", rules(for: $0)) }
    }

    private func rules(for definition: ScreenDefinition) -> [Rule] {
        let screen = definition.screen
        let areKnown = definition.placements.allSatisfy { placement in
            guard let tracker = tracking.tracker(placement.tracker) else { return false }
            return placement.section.map(tracker.sections.map(\.id).contains) ?? true
        }
        return [
            (screen.id.wholeMatch(of: /SCREEN_[A-Z0-9_]+/) != nil, "its id must look like SCREEN_STEPS"),
            (pillars.contains { $0.id == screen.pillar }, "its pillar is unknown"),
            (areKnown, "it shows an unknown tracker or section"),
            (screen.markers.allSatisfy(markers.map(\.key).contains), "it shows an unknown marker"),
            (
                definition.about != nil && !(definition.placements.isEmpty && screen.markers.isEmpty),
                "it needs About text and something to show"
            ),
        ]
    }

    private func rules(for tracker: Tracker) -> [Rule] {
        let children = tracking.metrics(of: tracker).dropFirst()
        let symbols = [tracker.defaultUnit].compactMap { $0 } + tracker.regionUnits.values + tracker.unitIds.keys
        let selectSomething = children.allSatisfy {
            if case .any(let options) = $0.selection { !options.isEmpty } else { true }
        }
        let sectionsAreSound = tracker.sections.allSatisfy { section in
            let members = children.filter { $0.section == section.id }
            let split = tracker.details.first { $0.key == section.split }
            return (1...Self.seriesLimit).contains(members.count)
                && (section.split == nil
                    || (split?.list != nil && !(split?.isMultiple == true && section.chart == .stackedBars)))
                && (section.chart != .rangeBars || members.prefix(2).count { $0.measure.kind == .clock } == 2)
        }
        let target = tracker.target
        return unitRules(tracker, naming: symbols) + rules(forWeights: [:], sources: tracker.sources) + [
            (tracker.key.wholeMatch(of: /[A-Z][A-Z0-9_]*/) != nil, "its key must be capitals, digits and _"),
            (
                children.allSatisfy { $0.id.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } },
                "a metric's id must be letters, digits and _"
            ),
            (
                tracker.details.map(\.key).isDistinct && tracker.sections.map(\.id).isDistinct,
                "details and sections must be distinct"
            ),
            (
                tracker.details.compactMap(\.list).allSatisfy { tracking.lists[$0] != nil },
                "a detail names an unknown list"
            ),
            (
                children.compactMap(\.detail).allSatisfy(tracker.details.map(\.key).contains),
                "a metric names an unknown detail"
            ),
            (selectSomething, "a metric names an unknown group or option"),
            (sectionsAreSound, "a section needs 1 to 16 metrics; a stack, a single choice; a range, two clock times"),
            (tracker.usual.map(tracker.plausible.contains) ?? true, "its usual amount is not plausible"),
            (
                target.map {
                    ($0.atLeast ?? $0.atMost) != nil && [.day, .week].contains($0.per) && !tracker.sources.isEmpty
                } ?? true,
                "a target needs a bound, per day or week, and a source"
            ),
        ]
    }
}
