import WellPathCore

/// A sheet of up to three tables in different layouts, one under another, with the clutter that people add.
struct RandomSheet {
    private struct Result {
        let day: String
        let test: Test
        let value: Int

        var cells: [String] { [day, test.name, "\(value)", test.unit] }
    }

    private typealias Test = (name: String, unit: String, lowest: Int)
    private static let tests: [Test] = [
        ("Weight", "kg", 70), ("Sodium", "mmol/L", 130), ("Ferritin", "µg/L", 200), ("ALT", "U/L", 20),
    ]

    private var random: SeededGenerator
    private var dayCount = 0
    private var rows: [[String]] = []
    /// As `ReadFile.readings` has them.
    private(set) var readings: Set<String> = []

    init(seed: UInt64) {
        random = SeededGenerator(seed: seed)
        for _ in 0..<Int.random(in: 1...3, using: &random) {
            if chance(2) { rows.append(["My results"]) }
            let table = table(of: visits())
            rows += table.prefix(1)
            for row in table.dropFirst() {
                if chance(8) { rows.append([]) }
                rows.append(row)
            }
            if chance(2) { rows.append([]) }
        }
        // A spreadsheet saves every row at the width of the widest.
        let width = chance(2) ? rows.map(\.count).max()! : 0
        rows = rows.map { $0 + Array(repeating: "", count: max(0, width - $0.count)) }
    }

    var text: String { rows.map { $0.joined(separator: ",") + "\n" }.joined() }

    private mutating func chance(_ oneIn: Int) -> Bool { Int.random(in: 0..<oneIn, using: &random) == 0 }

    /// Each visit has a result for each of the same tests.
    private mutating func visits() -> [[Result]] {
        let tests = Self.tests.shuffled(using: &random).prefix(Int.random(in: 1...3, using: &random))
        let visits = (0..<Int.random(in: 1...3, using: &random)).map { _ in
            dayCount += 1
            let day = "\(today.advanced(by: -30 * dayCount))"
            return tests.map { Result(day: day, test: $0, value: $0.lowest + Int.random(in: 0..<10, using: &random)) }
        }
        readings.formUnion(visits.joined().map { $0.cells.joined(separator: " ") })
        return visits
    }

    private mutating func table(of visits: [[Result]]) -> [[String]] {
        let tests = visits[0].map(\.test)
        func rowForEachTest(_ cells: (Result) -> [String]) -> [[String]] {
            tests.indices.map { place in [tests[place].name, tests[place].unit] + visits.flatMap { cells($0[place]) } }
        }
        func rowForEachVisit(_ cells: (Result) -> [String]) -> [[String]] {
            visits.map { [$0[0].day] + $0.flatMap(cells) }
        }
        switch Int.random(in: 0..<7, using: &random) {
        case 0:
            let order = (0..<4).shuffled(using: &random)
            let rows = [["Date", "Test", "Value", "Unit"]] + visits.joined().map(\.cells)
            return rows.map { row in order.map { row[$0] } }
        case 1: return [["Date"] + tests.map { "\($0.name) (\($0.unit))" }] + rowForEachVisit { ["\($0.value)"] }
        case 2: return [["Date"] + tests.map(\.name), [""] + tests.map(\.unit)] + rowForEachVisit { ["\($0.value)"] }
        case 3: return [["Date"] + tests.map(\.name)] + rowForEachVisit { ["\($0.value) \($0.test.unit)"] }
        case 4: return [["Test", "Unit"] + visits.map { $0[0].day }] + rowForEachTest { ["\($0.value)"] }
        case 5:
            return [["Test", "Unit"] + visits.flatMap { _ in ["Date", "Result"] }]
                + rowForEachTest { [$0.day, "\($0.value)"] }
        default:
            return [["Date"] + tests.flatMap { _ in ["Test", "Value", "Unit"] }]
                + rowForEachVisit { Array($0.cells.dropFirst()) }
        }
    }
}
