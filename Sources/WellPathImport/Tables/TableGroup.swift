import WellPathCore

/// The tables of one file or sheet that follows no standard. They may stand one under another, as in a cuff's export, or
/// side by side, as in a log with a pair of columns for each month.
struct TableGroup {
    /// Each is found by reading the file from its start.
    private static let mostTables: Int = 60

    let parsed: ParsedImport

    /// Whether anything can be read under a header.
    func isClear(_ header: Table.Header) -> Bool { !TablePart.clearParts(of: header, for: parsed).isEmpty }

    func read(startingWith first: Table) throws {
        let rowsAbove = try first.countRowsAboveHeader()
        if rowsAbove > 0 {
            let place = parsed.fileName.map { " of \($0)" } ?? ""
            parsed.leaveOut("The rows above the titles on line \(first.headerLine)\(place)", count: rowsAbove)
        }
        var current: Table? = first
        for _ in 0..<Self.mostTables {
            guard let table = current else { return }
            try read(table)
            current = table.next.map { Table(table.file, under: $0) }
        }
        guard current == nil else {
            throw ImportError("\(first.file.baseName) holds more than \(Self.mostTables) tables. Import it in parts.")
        }
    }

    private func read(_ table: Table) throws {
        let layout = TableLayout(table.header, for: parsed)
        table.isNextHeader = { try Self.isHeader($0, above: $1, after: layout) }
        table.namesCellCount = { name in
            parsed.matcher.markers(named: name).flatMap(\.units).contains { UnitSize($0.symbol)?.isCount == true }
        }
        let parts = TablePart.clearParts(of: table.header, for: parsed)
        let isWhole = parts == [TablePart(own: table.header.titles.indices)]
        for part in parts {
            var reading = TableReading(isWhole ? table : table.part(part), into: parsed, siblings: [])
            reading.listsUnreadColumns = part == parts.last
            reading.twinsAreCopies = false
            reading.ownColumns = isWhole ? nil : part.own.filter { !part.shared.contains($0) }
            try ResultTables.read(reading)
        }
        guard !isWhole else { return }
        // This also finds where the table ends.
        var rowCount = 0
        try table.forEachRow { _ in rowCount += 1 }
        if parts.isEmpty, rowCount > 0 {
            parsed.leaveOut("The table under line \(table.headerLine), whose columns we cannot tell", count: rowCount)
        }
    }

    /// A header has no number. It has the title of a column of dates, or else has dates as its titles.
    private static func isHeader(_ cells: [String], above rowsBelow: () throws -> [[String]], after layout: TableLayout)
        throws -> Bool
    {
        let afterDatesAcross = layout.shape == .datesAcross
        let filled = cells.filter { !$0.isEmpty }
        guard filled.count > 1, filled[0].first?.isNumber != true || afterDatesAcross,
            !filled.contains(where: { NumberReader.isNumber($0.splittingBound.number) })
        else { return false }
        let header = Table.Header(cells)
        let dates = cells.indices.filter { WrittenDate(cells[$0]) != nil }
        if afterDatesAcross, !dates.isEmpty {
            return dates.count > 1 || filled.count <= 2 || ColumnRole.test.column(in: header) != nil
        }
        let dateColumn = dates.isEmpty ? ColumnRole.date.column(in: header) : nil
        let startsDatesAcross = header.keys.prefix(dates.first ?? 0).contains(where: ColumnRole.labTitles.contains)
        guard dateColumn != nil || startsDatesAcross else { return false }
        // A remark such as "date unknown" looks like a title, but the row below it keeps its date where it was.
        let below = try rowsBelow().first { $0.contains { !$0.isEmpty } } ?? []
        let datesBelow = below.indices.filter { !NumberReader.isNumber(below[$0]) && WrittenDate(below[$0]) != nil }
        let tableGoesOn = layout[.date].map(datesBelow.contains) == true && dateColumn.map(datesBelow.contains) != true
        return !tableGoesOn
    }
}
