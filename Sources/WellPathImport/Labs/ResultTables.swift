import Foundation
import WellPathCore

/// Tables of results and amounts that follow no standard.
struct ResultTables {
    static let formatName: String = "Table"

    private let table: TableReading
    private let layout: TableLayout
    private let cells: ResultCells

    private var header: Table.Header { table.header }
    private var parsed: ParsedImport { table.parsed }

    /// - Parameter rename: Gives the name to read a row under, or `nil` to leave the row out.
    static func read(_ table: TableReading, renaming rename: (String) -> String? = { $0 }) throws {
        let layout = TableLayout(table.header, for: table.parsed)
        let reader = ResultTables(table: table, layout: layout, cells: ResultCells(table, layout: layout))
        switch layout.shape {
        case .long: try reader.readLong(renaming: rename)
        case .datesAcross: try reader.readDatesAcross()
        case .testsAcross, nil: try reader.readTestsAcross()
        }
    }

    private func readLong(renaming rename: (String) -> String?) throws {
        let date = layout[.date]
        let value = layout[.value]
        let reader = table.dates(date)
        reader.isMidnightBare = true
        guard date != nil || parsed.answers["date"] != nil else {
            throw ImportQuestion("date", "The table has no column of dates. On what day was it measured?", [])
        }
        try table.each(namingPeopleIn: layout[.person]) { row in
            guard let written = row[layout[.test]] ?? row[layout[.loinc]].map({ "LOINC \($0)" }) else {
                throw InputProblem("It names no test.")
            }
            let dateText = date == nil ? parsed.answers["date"] : row[date]
            let hasValue = row[value] != nil
            guard let title = rename(written) else { return parsed.leaveOut(written) }
            guard hasValue else { throw InputProblem("It has no value.") }
            let moment = try reader.moment(dateText, time: row[layout[.time]])
            try cells.add(row, value, named: title, at: moment)
        }
    }

    private func readDatesAcross() throws {
        let dates = header.titles.map { TableLayout.date(inTitle: $0) ?? "" }
        let reader = DateReader(parsed) { dates }
        if layout.measures.contains(where: { dates[$0] != header.titles[$0] }) {
            parsed.note("The table gives only the month of some results, which are dated on its first day.")
        }
        try table.each(namingPeopleIn: layout[.person]) { row in
            guard let title = row[layout[.test]] else { throw InputProblem("It names no test.") }
            for column in layout.measures where row[column] != nil {
                try parsed.attempt(line: row.line) {
                    try cells.add(row, column, named: title, at: try reader.moment(dates[column]))
                }
            }
        }
    }

    private func readTestsAcross() throws {
        let date = layout[.date]
        let columns = layout.measures
        let reader = table.dates(date)
        reader.isMidnightBare = true
        var titles = header.titles
        try table.each(namingPeopleIn: layout[.person]) { row in
            var hasValues: Bool { columns.contains { row[$0]?.readsAsValue == true } }
            if row.followsHeader, row[date].flatMap(WrittenDate.init) == nil, !hasValues {
                // A row of units under the names.
                for column in columns where header.parts(column).unit == nil {
                    guard let unit = row[column]?.trimmingCharacters(in: ["(", ")", "[", "]"]) else { continue }
                    titles[column] = "\(header.titles[column]) [\(unit)]"
                }
                return
            }
            let filled = columns.filter { row[$0] != nil && row[$0] != "NA" }
            // Of tables that stand side by side, one may be shorter.
            if filled.isEmpty, row[date] == nil, header.titles.contains("") { return }
            let moment = try reader.moment(row[date], time: row[layout[.time]])
            guard !filled.isEmpty else { return parsed.leaveOut("Rows with no value that we keep") }
            for column in filled {
                try parsed.attempt(line: row.line) { try cells.add(row, column, named: titles[column], at: moment) }
            }
        }
    }
}
