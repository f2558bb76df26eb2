import WellPathAPI

/// What a list says of a test besides its newest result.
package struct ResultGlance: Sendable {
    package enum Filter: String, CaseIterable, Sendable {
        case outOfRange = "out-of-range"
        case new, improved

        package var title: String {
            switch self {
            case .outOfRange: "Out of range"
            case .new: "New"
            case .improved: "Improved"
            }
        }
    }

    /// A result is new for so many days after it was taken. Our choice.
    package static let newDays: Int = 30

    package let filters: Set<Filter>
    /// The newest results, oldest first, with both measures from 0 to 1. There are none unless there are two.
    package let points: [(x: Double, y: Double)]

    /// - Parameters:
    ///   - recent: The test's newest results, in any order.
    ///   - pressure: For half of a blood pressure, the mean that stands in for it.
    fileprivate init(
        _ newest: ReadingLine, recent: [ReadingLine], pressure: PressureSummary?, in context: PatientContext
    ) {
        let comparable = recent.filter {
            ($0.marker != nil || $0.row.markerUnit == newest.row.markerUnit) && $0.row.isDoubtful != true
        }
        .sorted { $0.row.readingDate < $1.row.readingDate }
        let previous = comparable.last { $0.row.localDay < newest.row.localDay }
        let tones: [Tone?] = [.poor, .fair, .good]
        let ranks = [previous?.band?.tone, newest.band?.tone].compactMap { tones.firstIndex(of: $0) }
        let isOut = pressure.map { [.fair, .poor].contains($0.band?.tone) } ?? newest.isOutOfRange
        // One pressure against the last says little, so only its mean is judged.
        let isInBetterRange = pressure == nil && ranks.count == 2 && ranks[1] > ranks[0]
        let couldBeChance =
            context.change(to: newest.row.reading(in: context.catalog), from: previous?.row)?.change.isReal == false
        let found: [(Filter, Bool)] = [
            (.outOfRange, isOut), (.new, newest.row.localDay.distance(to: context.today) <= Self.newDays),
            (.improved, isInBetterRange && !couldBeChance),
        ]
        filters = Set(found.filter(\.1).map(\.0))

        let values = comparable.map(\.value)
        let (low, high) = (values.min() ?? 0, values.max() ?? 0)
        // A change of a few percent must not fill the picture.
        let span = max(high - low, abs(high) * 0.2, 1e-9)
        points =
            values.count < 2
            ? []
            : values.enumerated().map { (Double($0) / Double(values.count - 1), 0.5 + ($1 - (low + high) / 2) / span) }
    }
}

extension ReadingLine {
    var isOutOfRange: Bool { band.map { [.fair, .poor].contains($0.tone) } ?? (flag != nil) }
}

extension ResultsScreen {
    /// By the name under which a test is stored.
    /// - Parameter lines: From `recentResults`.
    package func glances(from lines: [ReadingLine], in context: PatientContext) -> [String: ResultGlance] {
        let recent = Dictionary(grouping: lines, by: \.row.markerName)
        let glances = sections.flatMap(\.lines).map { line in
            let name = line.row.markerName
            return (
                name,
                ResultGlance(
                    line, recent: recent[name] ?? [], pressure: line.isHalfOfPressure ? pressure : nil,
                    in: context)
            )
        }
        return Dictionary(glances, uniquingKeysWith: keepLast)
    }
}

extension PatientContext {
    /// The newest few results of each test.
    package func recentResults() async throws -> [ReadingLine] {
        let query = Query<RecentReading>().filter(.patientId, .equals, id).order(by: .markerName).order(by: .id)
        return try await backend.fetchAll(query).map { ReadingLine($0.row, in: self) }
    }
}

private struct RecentReading: Relation {
    typealias Column = ReadingRow.Column

    static let relation: String = "patient_marker_values_recent"

    let row: ReadingRow

    init(from decoder: any Decoder) throws { row = try ReadingRow(from: decoder) }
}

extension TextResultLine {
    package func filters(on today: Day) -> Set<ResultGlance.Filter> {
        let isOut = [.fair, .poor].contains(band?.tone)
        return Set(
            (isOut ? [.outOfRange] : []) + (row.localDay.distance(to: today) <= ResultGlance.newDays ? [.new] : []))
    }
}
