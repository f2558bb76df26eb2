import Foundation

/// Markers by date, the oldest on the left.
package struct FlowSheet: Sendable {
    package struct Row: Sendable {
        /// The newest result, which names the row.
        package let latest: ReadingLine
        /// For each day, its last result and how many it had.
        package let cells: [(line: ReadingLine, count: Int)?]

        /// The change between the last two results, unless either is only a limit.
        package var trend: Double? {
            let lines = cells.compactMap { $0?.line }.suffix(2)
            guard lines.count == 2, lines.allSatisfy({ $0.row.comparator == nil }), let first = lines.first,
                let last = lines.last
            else { return nil }
            return last.value - first.value
        }

        /// From 0 to 1 across the days and between the lowest and highest result.
        package var points: [(x: Double, y: Double)] {
            let values = cells.enumerated().compactMap { index, cell in cell.map { (Double(index), $0.line.value) } }
            guard values.count > 1, let low = values.map(\.1).min(), let high = values.map(\.1).max() else { return [] }
            return values.map { ($0 / Double(cells.count - 1), high > low ? ($1 - low) / (high - low) : 0.5) }
        }
    }

    package static let dayCount: Int = 8

    package let days: [Day]
    package let sections: [(title: String, rows: [Row])]
    package let hasEarlier: Bool

    /// - Parameter last: The newest day to show.
    package init(_ context: PatientContext, type: MarkerType, through last: Day?) async throws {
        var query = Query<ReadingRow>()
            .filter(.patientId, .equals, context.id)
            .filter(.markerType, .equals, type.rawValue)
        if let last { query = query.filter(.localDay, .atMost, last) }
        query =
            query
            .order(by: .localDay, ascending: false)
            .order(by: .readingDate, ascending: false)
            .order(by: .createdAt, ascending: false)
            .order(by: .id)
        var (lines, offset): ([ReadingLine], Int) = ([], 0)
        while Set(lines.map(\.row.localDay)).count <= Self.dayCount {
            let page = try await context.backend.fetch(query.page(offset: offset, limit: Limits.rows))
            // Those from sleep are worked out every night, and would crowd out the days of real measurements.
            lines += page.map { ReadingLine($0, in: context) }.filter {
                $0.marker.map { !context.hides($0) && $0.formula?.isFromSleep != true } ?? true
            }
            offset += page.count
            if page.count < Limits.rows { break }
        }
        let all = Set(lines.map(\.row.localDay)).sorted()
        let days = Array(all.suffix(Self.dayCount))
        // A test that the catalog lacks cannot be converted, so each of its units has a row.
        let groups = Dictionary(grouping: lines.filter { days.contains($0.row.localDay) }) {
            $0.marker?.key ?? "\($0.row.markerName) \($0.row.markerUnit ?? "")"
        }
        func row(_ lines: [ReadingLine]) -> Row {
            let byDay = Dictionary(grouping: lines, by: \.row.localDay)
            return Row(latest: lines[0], cells: days.map { byDay[$0].map { ($0[0], $0.count) } })
        }
        let known = context.catalog.markerSections.map {
            (title: $0.group.name, rows: $0.markers.compactMap { groups[$0.key] }.map(row))
        }
        let others = groups.filter { $1[0].marker == nil }.sorted { $0.key < $1.key }.map { row($1) }
        sections = (known + [("Other tests", others)]).filter { !$0.rows.isEmpty }
        (self.days, hasEarlier) = (days, all.count > days.count)
    }
}
