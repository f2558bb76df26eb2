import WellPathCore

/// One table on its way into a parsed import.
struct TableReading {
    let table: Table
    let parsed: ParsedImport
    let numbers: NumberReader
    /// The other files that came with it.
    let siblings: [String]
    /// False for a second pass over a table.
    var listsUnreadColumns: Bool = true
    /// For one of many files with the same columns: the name under which their unread columns are listed together.
    var sharedName: String?
    /// An app may give a column twice under one title, as Strava does in two units. In a person's own table, each counts.
    var twinsAreCopies: Bool = true
    /// For one of several tables that stand side by side. It may be shorter than the others, or have gaps.
    var ownColumns: [Int]?

    init(_ table: Table, into parsed: ParsedImport, siblings: [String]) {
        self.table = table
        self.parsed = parsed
        numbers = NumberReader(table, answers: parsed.answers)
        self.siblings = siblings
    }

    var header: Table.Header { table.header }

    func dates(_ columns: Int?..., offset: Int? = nil) -> DateReader {
        DateReader(table, columns: columns, parsed, offset: offset)
    }

    /// A cell may repeat its column's unit, as in "12.5 g".
    func number(_ row: Table.Row, _ column: Int?, isWhole: Bool = false) throws -> Double? {
        guard let column, var text = row[column] else { return nil }
        if text.last?.isNumber == false, let unit = header.parts(column).unit,
            text.lowercased().hasSuffix(unit.lowercased())
        {
            text = String(text.dropLast(unit.count)).tidied
        }
        return try numbers.number(text, line: row.line, column: column, isWhole: isWhole)
    }

    /// Visits the chosen person's rows, and reports each that cannot be used.
    /// - Parameter personColumn: A column that says whose a row is, beside those that do so in any table.
    func each(namingPeopleIn personColumn: Int? = nil, _ visit: (Table.Row) throws -> Void) throws {
        let deleted = header.column("deleted", "is deleted")
        var filled = [Int](repeating: 0, count: header.titles.count)
        let people = try TablePeople(in: table, alsoNamedIn: personColumn, noting: parsed)
        let chosen = try parsed.choosePatient(among: people.names)
        try table.forEachRow { row in
            try parsed.attempt(line: row.line) {
                try row.checkWidth()
                let person = people.id(of: row)
                guard person != nil || people.names.count < 2 else {
                    throw InputProblem("It does not say whose it is.")
                }
                guard person == nil || person == chosen else { return parsed.leaveOut("Other people's rows") }
                guard !["true", "1", "yes"].contains(row[deleted]?.lowercased()) else {
                    return parsed.leaveOut("Rows that are marked as deleted")
                }
                for (column, cell) in zip(filled.indices, row.cells) where !cell.isEmpty { filled[column] += 1 }
                if let ownColumns, row.isBlank(in: ownColumns) { return }
                try visit(row)
            }
        }
        for (column, count) in filled.enumerated() where count > 0 && listsUnreadColumns {
            guard let title = table.titleIfUnread(column, twinsAreCopies: twinsAreCopies) else { continue }
            let place = parsed.fileName.map { " of \(sharedName ?? $0)" } ?? ""
            parsed.leaveOut("The column \(title.excerpt)\(place)", count: count)
        }
        if listsUnreadColumns, !table.commentedLines.isEmpty {
            parsed.leaveOut("Rows that start with #, as comments do", count: table.commentedLines.count)
        }
        // Apps that write many such files end them all without a line break.
        guard let (text, line) = table.unendedNumber, sharedName == nil || parsed.fileName == nil else { return }
        parsed.note(
            "The table stops right after \(text.excerpt) on line \(line), with no line break. Check that this number is not cut short."
        )
    }
}
