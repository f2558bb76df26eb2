/// The columns of one table, among several that stand side by side under one header.
struct TablePart: Equatable {
    private static let mostParts: Int = 60
    /// For each title that may start a group of columns again, what the groups may have in common. In
    /// `Test, Unit, Date, Result, Date, Result`, the date starts each group, and they share the test and the unit.
    private static let sharedRoles: [(repeated: ColumnRole, shared: [ColumnRole])] = [
        (.test, [.date, .time, .fasting, .person, .source]),
        (.date, [.test, .loinc, .unit, .range, .low, .high, .specimen, .person, .source]),
        (.time, [.date, .test, .loinc, .unit, .range, .low, .high, .specimen, .person, .source]),
    ]

    let own: Range<Int>
    /// Columns that hold for the other parts too.
    var shared: [Int] = []

    func holds(_ column: Int) -> Bool { own.contains(column) || shared.contains(column) }

    /// The header with no title outside this part.
    func header(from whole: Table.Header) -> Table.Header {
        let titles = whole.titles.indices.map { holds($0) ? whole.titles[$0] : "" }
        return Table.Header(titles, samples: whole.samples)
    }

    /// The parts whose columns are clear. Most tables are one part.
    static func clearParts(of header: Table.Header, for parsed: ParsedImport) -> [TablePart] {
        func isClear(_ part: TablePart) -> Bool {
            let titles = part.header(from: header)
            let layout = TableLayout(titles, for: parsed)
            // Of two columns titled "Result", either could be the one that counts.
            let needed = [ColumnRole.test, .value, .date, .time].compactMap { layout[$0] }
            return layout.shape != nil && needed.allSatisfy { titles.twins(of: $0).count == 1 }
        }
        let shape = TableLayout(header, for: parsed).shape
        let whole = [TablePart(own: header.titles.indices)].filter(isClear)
        guard shape != .datesAcross else { return whole }
        let groups = groups(of: header)
        if !groups.isEmpty, groups.allSatisfy(isClear) { return groups }
        let tables = separateTables(of: header, splitsAtGaps: shape == nil).filter(isClear)
        return tables.isEmpty ? whole : tables
    }

    /// Groups of columns that each have the same title for a test, a date or a time, and share a column outside them all.
    private static func groups(of header: Table.Header) -> [TablePart] {
        func columns(of role: ColumnRole) -> [Int] { role.column(in: header).map(header.twins) ?? [] }
        guard let roles = sharedRoles.first(where: { (2...mostParts).contains(columns(of: $0.repeated).count) }) else {
            return []
        }
        let repeats = columns(of: roles.repeated)
        let (first, width) = (repeats[0], repeats[1] - repeats[0])
        // The titles before it may repeat too, as in `Result, Date, Result, Date`.
        let lead = (1..<min(first + 1, width)).prefix { header.keys[first - $0] == header.keys[first + width - $0] }
        let starts = repeats.map { $0 - lead.count }
        let grouped = starts[0]..<starts[starts.count - 1] + width
        let shared = roles.shared.map(columns).filter { $0.count == 1 && !grouped.contains($0[0]) }.map { $0[0] }
        return shared.isEmpty ? [] : ranges(startingAt: starts, in: header).map { TablePart(own: $0, shared: shared) }
    }

    /// Tables with dates of their own. One ends where the title of its dates comes again, or else at an empty column.
    private static func separateTables(of header: Table.Header, splitsAtGaps: Bool) -> [TablePart] {
        guard let date = ColumnRole.date.column(in: header), !header.keys[date].isEmpty else { return [] }
        let dates = header.twins(of: date)
        let gaps = header.titles.indices.filter {
            splitsAtGaps && $0 > date && header.titles[$0].isEmpty && header.samples(of: $0).isEmpty
        }
        let starts = Set([0] + dates.dropFirst().map { $0 - date } + gaps).sorted()
        guard (2...mostParts).contains(starts.count) else { return [] }
        return ranges(startingAt: starts, in: header).filter { dates.contains(where: $0.contains) }
            .map { TablePart(own: $0) }
    }

    private static func ranges(startingAt starts: [Int], in header: Table.Header) -> [Range<Int>] {
        zip(starts, starts.dropFirst() + [header.titles.count]).map { $0..<$1 }
    }
}

extension Table.Header {
    /// The columns with the same title as this one, itself included. A column with no title has no twin.
    fileprivate func twins(of column: Int) -> [Int] {
        keys[column].isEmpty ? [column] : keys.indices.filter { keys[$0] == keys[column] }
    }
}
