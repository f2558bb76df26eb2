import Foundation

/// Tables of results and amounts that follow no standard: a row to a value, a row to a date, or a row to a test.
enum ResultTables {
    static let formatName: String = "Table"

    private static let dates: [String] = [
        "date", "collection date", "date collected", "collected", "sample date", "test date", "result date",
        "date time", "timestamp", "day", "datum", "fecha", "time",
    ]
    private static let names: [String] = [
        "metric", "test", "test name", "analyte", "parameter", "biomarker", "marker", "marker name", "component",
        "measurement", "lab test", "name", "type", "description",
    ]
    private static let values: [String] = [
        "value", "result", "result value", "marker value", "amount", "quantity", "wert", "ergebnis",
    ]
    private static let units: [String] = ["unit", "units", "marker unit", "uom", "einheit"]

    static let long: TableFormat = TableFormat(formatName) {
        $0.column(names + ["loinc"]) != nil && $0.column(values) != nil
    } read: { table in
        let header = table.header
        let date = header.column(dates)
        let name = header.column(names)
        let value = header.column(values)
        let code = header.column("loinc", "loinc code")
        let time = header.column("time").flatMap { $0 == date ? nil : $0 }
        let notes = header.column("notes", "note", "comment", "comments")
        let fasting = header.column("fasting")
        let (reader, cells) = (table.dates(date), ResultCells(table, unit: header.column(units)))
        reader.isMidnightBare = true
        guard date != nil || table.harvest.answers["date"] != nil else {
            throw ImportQuestion("date", "The table has no column of dates. On what day was it measured?", [])
        }
        try table.each { row in
            let moment = try reader.moment(date == nil ? table.harvest.answers["date"] : row[date], time: row[time])
            guard let title = row[name] ?? row[code].map({ "LOINC \($0)" }) else {
                throw InputProblem("It names no test.")
            }
            guard row[value] != nil else { throw InputProblem("It has no value.") }
            try cells.add(row, value, named: title, at: moment) {
                ($0.loinc, $0.notes) = ([row[code]].compactMap { $0 }, row[notes])
                $0.isFasting = row[fasting].flatMap {
                    ["y": true, "t": true, "1": true, "n": false, "f": false, "0": false][$0.prefix(1).lowercased()]
                }
            }
        }
    }

    static let datesAcross: TableFormat = TableFormat(formatName) {
        $0.column(names) != nil && $0.titles.contains { WrittenDate($0) != nil }
    } read: { table in
        let header = table.header
        let name = header.column(names)
        let columns = header.titles.indices.filter { WrittenDate(header.titles[$0]) != nil }
        let reader = DateReader(table.harvest) { header.titles }
        let cells = ResultCells(table, unit: header.column(units))
        try table.each { row in
            guard let title = row[name] else { throw InputProblem("It names no test.") }
            for column in columns where row[column] != nil {
                try table.harvest.attempt(line: row.line) {
                    try cells.add(row, column, named: title, at: try reader.moment(header.titles[column]))
                }
            }
        }
    }

    /// It is known by a column of dates beside one that names something in the catalog.
    static func testsAcross(_ catalog: Catalog) -> TableFormat {
        TableFormat(formatName) { header in
            header.column(dates) != nil && header.titles.contains { ResultCells.isKnown($0, in: catalog) }
        } read: { table in
            let (header, harvest) = (table.header, table.harvest)
            let date = header.column(dates)
            let time = header.column("time").flatMap { $0 == date ? nil : $0 }
            let reader = table.dates(date)
            let cells = ResultCells(table, unit: nil)
            reader.isMidnightBare = true
            // An unknown column counts as a test only if it has a unit.
            var titles = header.titles
            let others = titles.indices.filter { ![date, time].contains($0) && !titles[$0].isEmpty }
            let columns = others.filter { ResultCells.isKnown(titles[$0], in: catalog) || header.parts($0).unit != nil }
            for column in others where !columns.contains(column) { harvest.leaveOut("The column \(titles[column])") }
            var isFirst = true
            try table.each { row in
                defer { isFirst = false }
                if isFirst, row[date].flatMap(WrittenDate.init) == nil,
                    !columns.contains(where: { row[$0].map(NumberReader.isNumber) == true })
                {
                    // A row of units under the names.
                    for column in columns where header.parts(column).unit == nil {
                        titles[column] +=
                            row[column].map { " [\($0.trimmingCharacters(in: ["(", ")", "[", "]"]))]" } ?? ""
                    }
                    return
                }
                let moment = try reader.moment(row[date], time: row[time])
                for column in columns where row[column] != nil {
                    try harvest.attempt(line: row.line) {
                        try cells.add(row, column, named: titles[column], at: moment)
                    }
                }
            }
        }
    }
}
