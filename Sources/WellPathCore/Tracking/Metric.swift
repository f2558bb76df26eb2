/// A tab of a tracker's breakdown: the series of one `split`, or a list of `metrics`.
package struct TrackerSection: Codable, Sendable {
    struct MetricDefinition: Codable, Sendable {
        let id: String
        let name: String
        let measure: Measure
        let detail: String?
        let group: String?
        let option: String?
        let unit: String?
        let category: String?
        @EmptyIfAbsent var concernsWeight: Bool
    }

    package let id: String
    package let name: String
    let category: String?
    package let chart: ChartType
    /// The key of a choice detail.
    let split: String?
    @EmptyIfAbsent var byGroup: Bool
    @EmptyIfAbsent var countsEntries: Bool
    let prefix: String?
    @EmptyIfAbsent var metrics: [MetricDefinition]
}

/// One charted quantity of a tracker: its total, or a child of it.
package struct Metric: Sendable {
    /// Which entries count, by one of their details.
    enum Selection: Sendable {
        case all
        case any(of: Set<String>)
        case none(of: Set<String>)
    }

    /// The tracker's key for its total, and otherwise as in `PROTEIN_BREAKFAST`.
    package let id: String
    package let name: String
    package let measure: Measure
    package var section: String?
    package var category: String = "Other"
    /// For an amount, a unit symbol that overrides the parent's.
    package var unit: String?
    package var concernsWeight: Bool = false
    var detail: String?
    var selection: Selection = .all

    /// The series for the rest, which makes a stack add up to its parent.
    package var isUnassigned: Bool { if case .none = selection { true } else { measure == .unstaged } }

    func selects(_ entry: Entry) -> Bool {
        switch selection {
        case .all: true
        case .any(let options): !options.isDisjoint(with: entry.choices(detail))
        case .none(let options): options.isDisjoint(with: entry.choices(detail))
        }
    }
}

extension Tracker {
    /// The unit that a metric is shown in while the tracker's total is shown in `parent`.
    package func unit(of metric: Metric, parent: MarkerUnit) -> MarkerUnit {
        switch metric.measure.kind {
        case .amount: metric.unit.flatMap(unit(spelled:)) ?? parent
        case .minutes: MarkerUnit("min", decimals: 0)
        case .percent: MarkerUnit("%", decimals: 0)
        case .clock: MarkerUnit("min after midnight", decimals: 0)
        case .other:
            MarkerUnit(
                metric.unit ?? "times",
                decimals: metric.measure == .perKilogram ? 2 : metric.measure == .detailSum ? 0 : 1)
        }
    }

    /// The total, and then the children of each section in order.
    func metrics(using lists: [String: ReferenceList]) -> [Metric] {
        func options(of detail: String?) -> [ReferenceList.Option] {
            details.first { $0.key == detail }?.list.flatMap { lists[$0] }?.options ?? []
        }
        let total = Metric(id: key, name: name, measure: input == .sleep ? .asleep : isAveraged ? .mean : .sum)
        return [total]
            + sections.flatMap { section in
                series(of: section, among: options(of: section.split))
                    + section.metrics.map { child in
                        let chosen = options(of: child.detail).filter {
                            $0.id == child.option || ($0.group ?? "") == child.group
                        }
                        return Metric(
                            id: "\(key)_\(child.id)", name: child.name, measure: child.measure, section: section.id,
                            category: child.category ?? section.category ?? "Other", unit: child.unit,
                            concernsWeight: child.concernsWeight, detail: child.detail,
                            selection: (child.option ?? child.group) == nil ? .all : .any(of: Set(chosen.map(\.id))))
                    }
            }
    }

    private func series(of section: TrackerSection, among options: [ReferenceList.Option]) -> [Metric] {
        guard section.split != nil else { return [] }
        func series(_ id: String, _ name: String, _ selection: Metric.Selection) -> Metric {
            let suffix = String(id.uppercased().map { $0.isLetter || $0.isNumber ? $0 : "_" })
            return Metric(
                id: "\(key)_\(suffix)", name: name, measure: section.countsEntries ? .count : .sum, section: section.id,
                category: section.category ?? "Other", unit: section.countsEntries ? "times" : nil,
                detail: section.split,
                selection: selection)
        }
        let prefix = section.prefix.map { $0 + "_" } ?? ""
        let assigned = options.filter { !section.byGroup || $0.group != nil }
        let named = assigned.enumerated().compactMap { index, option -> Metric? in
            guard section.byGroup, let group = option.group else {
                return series(prefix + option.id, option.name, .any(of: [option.id]))
            }
            guard assigned.firstIndex(where: { $0.group == group }) == index else { return nil }
            return series(prefix + group, group, .any(of: Set(assigned.filter { $0.group == group }.map(\.id))))
        }
        return named + [series("\(section.id)_UNASSIGNED", "Unassigned", .none(of: Set(assigned.map(\.id))))]
    }
}
