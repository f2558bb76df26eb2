import Foundation
import WellPathCore

/// The two tables of Omron's apps. In every language, the two pressures and the pulse follow the first two columns.
enum Omron {
    private static let provider: String = "Omron"
    private static let zoneNames: [String] = [
        "Timezone", "Zeitzone", "Fuseau horaire", "Zona horaria", "Fuso orario", "Tijdzone", "Fuso horário", "タイムゾーン",
        "时区", "時區", "시간대",
    ]

    /// One has a date and time and then a zone. The other has a date and then a time, as anyone's table might, so only
    /// Omron's own column or the file's name shows whose it is.
    static let formats: [TableFormat] = [
        TableFormat(
            provider, fits: { hasPressures($0) && ($0.column(zoneNames) == 1 || $0.has("TruRead")) }, read: read),
        TableFormat(provider, inFilesNamed: ["omron"], fits: hasPressures, read: read),
    ]

    private static func hasPressures(_ header: Table.Header) -> Bool {
        guard header.titles.count > 4, [2, 3].allSatisfy({ ["mmhg", "kpa"].contains(header.parts($0).unit?.folded) })
        else { return false }
        let isDiastolicFirst = header.keys[2].hasPrefix("dia")
        return !isDiastolicFirst && header.parts(4).unit != header.parts(2).unit
    }

    /// Tables of steps, weights and temperatures can follow that of blood pressures, each under its own titles.
    private static func read(_ first: TableReading) throws {
        let dateTitle = first.header.titles[0]
        var next: TableReading? = first
        while let table = next {
            table.table.isNextHeader = { cells, _ in cells.first == dateTitle }
            try hasPressures(table.header) ? readPressures(table) : readOthers(table)
            next = table.table.next.map {
                TableReading(Table(first.table.file, under: $0), into: first.parsed, siblings: [])
            }
        }
    }

    private static func readPressures(_ table: TableReading) throws {
        let unit = table.header.parts(2).unit ?? "mmHg"
        let notes = ColumnRole.notes.column(in: table.header)
        let dates = table.dates(0)
        let records = WearableRecords(table.parsed, provider: provider)
        try records.read(table) { row in
            try records.addPressure(
                try table.number(row, 2), over: try table.number(row, 3), in: unit, pulse: try table.number(row, 4),
                at: try moment(of: row, in: table, dates), notes: row[notes])
        }
    }

    private static func readOthers(_ table: TableReading) throws {
        let header = table.header
        let weight = header.measure("Weight", "Gewicht", "Poids", "Peso", "体重")
        let fat = header.column(named: ["Body Fat %", "% de grasa corporal", "Körperfett", "Graisse corporelle"])
        let steps = header.column("Total Steps", "Total de pasos", "Schritte insgesamt", "Steps")
        let dates = table.dates(0)
        let records = WearableRecords(table.parsed, provider: provider)
        try records.read(table) { row in
            try records.add(.steps, try table.number(row, steps, isWhole: true), at: try records.day(row[0], by: dates))
            try records.add(.bodyFat, try table.number(row, fat), at: try moment(of: row, in: table, dates))
            guard let weight, let unit = weight.unit else { return }
            try records.add(
                .marker("weight", unit: unit), try table.number(row, weight.column),
                at: try moment(of: row, in: table, dates))
        }
    }

    private static func moment(of row: Table.Row, in table: TableReading, _ dates: DateReader) throws -> Moment {
        guard table.header.column(zoneNames) == 1 else { return try dates.moment(row[0], time: row[1]) }
        let written = try dates.moment(row[0])
        let day = Day(clock: Date(seconds: written.writtenClockSeconds))
        let seconds = written.hasTime ? Double(written.writtenClockSeconds - day.midnight.seconds) : nil
        return Moment(day, seconds: seconds, in: table.parsed.zone(named: row[1]))
    }
}
