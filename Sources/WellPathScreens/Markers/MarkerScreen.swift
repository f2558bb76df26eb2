/// One marker: its readings, its ranges and its part in the score.
package struct MarkerScreen: Sendable {
    /// `nil` for a test that the catalog lacks, which is charted but has no ranges and no score.
    package let marker: Marker?
    package let title: String
    /// Newest first.
    package let readings: [ReadingLine]
    package let chart: LineChart
    package let contributions: Contributions
    /// Each band with its bounds in the person's unit, lowest first.
    package let ranges: [(band: Band, bounds: String)]
    /// The other markers of its group that the person has results for.
    package let related: [ReadingLine]

    package init(_ context: PatientContext, marker: Marker?, name: String, period: Period) async throws {
        let query = Query<ReadingRow>().filter(.patientId, .equals, context.id).filter(.markerName, .equals, name)
            .order(by: .localDay).order(by: .readingDate).order(by: .createdAt).order(by: .id)
        let rows = Pending { try await context.backend.fetchAll(query) }
        let results = Pending { try await ResultsScreen(context) }
        contributions = try await Contributions(of: marker?.key ?? "", in: context)
        // Of two results at one instant, the exact one counts as the newer.
        let lines = try await rows.value.sorted {
            ($0.readingDate, $0.comparator == nil ? 1 : 0) < ($1.readingDate, $1.comparator == nil ? 1 : 0)
        }.map { ReadingLine($0, in: context) }
        guard marker != nil || !lines.isEmpty else { throw NotFound() }

        self.marker = marker
        title = marker.map(context.name(of:)) ?? name
        readings = lines.reversed()
        related =
            try await results.value.sections.first { $0.lines.contains { $0.row.markerName == name } }?.lines
            .filter { $0.row.markerName != name } ?? []

        let bands = marker?.bands(for: context.person, on: context.today) ?? []
        let unit = marker.map(context.unit(of:))
        ranges = unit.map { Self.ranges(of: bands, in: $0) } ?? []
        // Without the catalog we cannot convert, so only readings in the newest one's unit share a chart.
        let samples = lines.filter {
            marker == nil ? $0.row.markerUnit == lines.last?.row.markerUnit : $0.marker != nil
        }.map {
            LineChart.Sample(
                day: $0.row.localDay, value: $0.value, text: $0.quantity.description,
                isApproximate: $0.row.comparator != nil || $0.lacksFasting)
        }
        let ends = bands.map { (band: $0, end: $0.end.flatMap { unit?.fromReference($0) }) }
        chart = LineChart(
            samples, over: period, in: context, scale: .measure(bands: ends, labRange: lines.last?.labLimits ?? []),
            events: try await context.medications().map { ($0.startedOn, "Started \($0.name.prefix(18))") })
    }

    private static func ranges(of bands: [Band], in unit: MarkerUnit) -> [(band: Band, bounds: String)] {
        func text(_ end: Double?) -> String? {
            end.map { (unit.factor == nil ? $0.text(upTo: 4) : unit.fromReference($0).text(places: unit.decimals)) }
        }
        return zip([nil] + bands, bands).map { previous, band in
            let start = text(previous?.end).map { previous?.upTo == nil ? $0 : "above \($0)" }
            let end = text(band.end).map { band.upTo == nil ? "below \($0)" : $0 }
            let bounds =
                switch (start, end) {
                case (let start?, let end?): "\(start) to \(end)"
                case (let start?, nil): previous?.upTo == nil ? "\(start) or more" : start
                case (nil, let end?): band.upTo == nil ? end : "\(end) or less"
                case (nil, nil): "any"
                }
            return (band, bounds)
        }
    }
}

extension PatientContext {
    /// The newest first.
    package func corrections(of markerName: String) async throws -> [(row: ReadingCorrection, value: String)] {
        let query = Query<ReadingCorrection>().filter(.patientId, .equals, id).filter(.markerName, .equals, markerName)
        return try await backend.fetch(query.order(by: .changedAt, ascending: false).page(limit: 50)).map { row in
            let number: String = (row.comparator?.sign ?? "") + row.markerValue.text(upTo: 6)
            return (row, Quantity(parts: [(number, row.markerUnit?.withSuperscripts ?? "")]).description)
        }
    }
}
