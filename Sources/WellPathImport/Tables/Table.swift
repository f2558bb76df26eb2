import Foundation
import WellPathCore

/// A table as people really save one: any common separator and encoding, under title rows, with empty rows.
final class Table {
    struct Header {
        /// As written, without markup.
        let titles: [String]
        let keys: [String]
        /// Some of the rows below it.
        let samples: [[String]]

        init(_ cells: [String], samples: [[String]] = []) {
            self.samples = samples
            titles = cells.map { $0.utf8.contains(0x3C) ? $0.replacing(/<[^<>]{0,300}>/, with: "") : $0 }
            keys = titles.map(\.folded)
        }

        /// The column with the first of these names that is present.
        func column(_ names: String...) -> Int? { column(names) }
        func column(_ names: [String]) -> Int? { names.lazy.compactMap { self.keys.firstIndex(of: $0.folded) }.first }

        /// The cells of a column's samples that hold anything.
        func samples(of column: Int) -> [String] {
            samples.compactMap { Row(line: 0, cells: $0, isOverfull: false)[column] }
        }

        func has(_ names: String...) -> Bool { names.allSatisfy { column($0) != nil } }
    }

    struct Row {
        let line: Int
        let cells: [String]
        /// Whether it has text beyond the last column, so that its cells cannot be trusted to be in their places.
        let isOverfull: Bool
        /// Whether it is the first row below the header, or below a repeat of the header.
        fileprivate(set) var followsHeader: Bool = false
        fileprivate var use: ColumnUse?

        init(line: Int, cells: [String], isOverfull: Bool) {
            self.line = line
            self.cells = cells
            self.isOverfull = isOverfull
        }

        /// `nil` for a blank, or for a way of writing one.
        subscript(column: Int?) -> String? {
            if let column { use?.read.insert(column) }
            return column.flatMap(text)
        }

        /// Asking this does not count as reading the columns.
        func isBlank(in columns: [Int]) -> Bool { columns.allSatisfy { text(in: $0) == nil } }

        private func text(in column: Int) -> String? {
            guard column < cells.count, !cells[column].isEmpty else { return nil }
            let cell = cells[column]
            return cell.utf8.count <= 4 && Table.blanks.contains(cell.lowercased()) ? nil : cell
        }

        func checkWidth() throws {
            guard !isOverfull else { throw InputProblem("It has more cells than the header.") }
        }
    }

    /// The columns that a reader has looked at, so that the others can be listed as not kept.
    fileprivate final class ColumnUse {
        var read: Set<Int> = []
    }

    /// A row that could be a header, with the separator that splits it.
    typealias Candidate = (header: Header, separator: UInt8, line: Int)

    private static let sampleRows: Int = 12
    private static let blanks: Set<String> = ["-", "--", "–", "—", "n/a", "#n/a", "null", "nan", "\\n", "."]
    /// How far down the header may be.
    private static let searchedRows: Int = 40
    private static let mostColumns: Int = 5000

    let file: InputFile
    let header: Header
    let separator: UInt8
    /// Once the table has been scanned: its last cell, if that is a number with no line break after it.
    private(set) var unendedNumber: (text: String, line: Int)?
    /// Set for a table that another may follow. It says whether a row is that one's header, and may ask for the rows below.
    var isNextHeader: ((_ cells: [String], _ rowsBelow: () throws -> [[String]]) throws -> Bool)?
    /// A line that starts with "# " is a comment, unless this finds a name such as "# Neutrophils" there.
    var namesCellCount: (String) -> Bool = { _ in false }
    /// Once the table has been scanned: the comments that have several cells, and so may once have been rows.
    private(set) var commentedLines: Set<Int> = []
    /// Once the table has been scanned: the header at which it ended, if it did.
    private(set) var next: Candidate?
    let headerLine: Int
    /// The header as the file has it, before a person has said what its columns are.
    private let writtenTitles: [String]
    private var use: ColumnUse = ColumnUse()

    /// Fails unless one of the first rows, split by some separator, passes `isHeader`.
    convenience init?(_ file: InputFile, isHeader: (Header) -> Bool) throws {
        guard let found = try Self.firstRows(of: file).first(where: { isHeader($0.header) }) else { return nil }
        self.init(file, under: found)
    }

    /// - Parameter titles: In place of the header's own.
    init(_ file: InputFile, under found: Candidate, titled titles: [String]? = nil) {
        self.file = file
        separator = found.separator
        headerLine = found.line
        writtenTitles = found.header.titles
        header = titles.map { Header($0, samples: found.header.samples) } ?? found.header
    }

    /// The same rows, with no title outside the part's columns.
    func part(_ part: TablePart) -> Table {
        let titles = part.header(from: header).titles
        let table = Table(
            file, under: (Header(writtenTitles, samples: header.samples), separator, headerLine), titled: titles)
        table.use = use
        table.isNextHeader = isNextHeader
        table.namesCellCount = namesCellCount
        return table
    }

    /// What to call a column that no reader has looked at; `nil` if one has.
    /// - Parameter twinsAreCopies: Whether columns with one title say the same, so that reading one of them is enough.
    func titleIfUnread(_ column: Int, twinsAreCopies: Bool) -> String? {
        guard !use.read.contains(column) else { return nil }
        guard column < writtenTitles.count, let title = writtenTitles[column].nonEmpty else { return "\(column + 1)" }
        let isTwinRead = use.read.contains { $0 < writtenTitles.count && writtenTitles[$0] == title }
        guard isTwinRead else { return title }
        return twinsAreCopies ? nil : "\(column + 1) (\(title))"
    }

    /// How many rows above the header hold data. A title or a line such as "Printed, 2026-03-01" has one figure at most.
    func countRowsAboveHeader() throws -> Int {
        var reader = RecordReader(try file.openText(), separator: separator, name: file.baseName)
        var count = 0
        while let record = try reader.next(), record.line < headerLine {
            let figures = Self.unwrapped(record.cells, separator).count { $0.readsAsValue || WrittenDate($0) != nil }
            if figures > 1 { count += 1 }
        }
        return count
    }

    /// Every row that could be a header, in order, with the reading that gives most columns first.
    static func firstRows(of file: InputFile) throws -> [Candidate] {
        let start = Array(try file.openText()().prefix(1 << 16))
        let rows = try ",;\t|".utf8.flatMap { separator -> [Candidate] in
            var reader = RecordReader(text: start, separator: separator)
            let records = try (0..<searchedRows + sampleRows).compactMap { _ in try reader.next() }
                .map { (line: $0.line, cells: unwrapped($0.cells, separator)) }
                .filter { $0.cells.count { !$0.isEmpty } > 1 && $0.cells.count <= mostColumns }
            return records.indices.prefix(searchedRows).map { place in
                let samples = records.dropFirst(place + 1).prefix(sampleRows).map(\.cells)
                return (Header(records[place].cells, samples: samples), separator, records[place].line)
            }
        }
        return rows.sorted { ($0.line, $1.header.keys.count) < ($1.line, $0.header.keys.count) }
    }

    /// The rows below the header that hold anything. It throws at the end if the file was cut short.
    /// - Parameter visit: Returns whether to go on.
    func scan(_ visit: (Row) throws -> Bool) throws {
        var reader = RecordReader(try file.openText(), separator: separator, name: file.baseName)
        var shortest = header.keys.count
        var followsHeader = true
        var readAhead: [RecordReader.Record] = []
        func rowsBelow() throws -> [[String]] {
            while readAhead.count < Self.sampleRows, let record = try reader.next() { readAhead.append(record) }
            return readAhead.map(\.cells)
        }
        while let record = try readAhead.isEmpty ? reader.next() : readAhead.removeFirst() {
            guard record.line > headerLine, !record.cells[0].hasPrefix("```"),
                record.cells.contains(where: { !$0.isEmpty })
            else { continue }
            let cells = Self.unwrapped(record.cells, separator)
            // Some programs leave out empty cells at the end of a row,
            // so only a last row shorter than all others is cut.
            let isNote = cells.count == 1 && cells[0].first?.isNumber != true && cells[0].contains(" ")
            if record.hasOpenQuote || (!record.isEnded && cells.count < shortest && !isNote) {
                throw ImportError.cutShort(file.baseName, "it ends in the middle of line \(record.line)")
            }
            if record.quotedLines.contains(where: isRow) {
                throw ImportError(
                    """
                    Line \(record.line) of \(file.baseName) opens a quotation that takes in the rows below it. Remove or \
                    close its quotation mark. Nothing was stored.
                    """
                )
            }
            if cells != writtenTitles, try isNextHeader?(cells, rowsBelow) == true {
                next = (Header(cells, samples: try rowsBelow()), separator, record.line)
                return
            }
            if !record.isEnded, let last = cells.last, NumberReader.isNumber(last) {
                unendedNumber = (last, record.line)
            }
            if !isNote { shortest = min(shortest, cells.count) }
            if cells == writtenTitles {
                followsHeader = true
                continue
            }
            if cells[0].hasPrefix("# "), !namesCellCount(cells[0]) {
                if cells.dropFirst().contains(where: { !$0.isEmpty }) { commentedLines.insert(record.line) }
                continue
            }
            let isOverfull = cells.dropFirst(header.keys.count).contains { !$0.isEmpty }
            var row = Row(line: record.line, cells: cells, isOverfull: isOverfull)
            row.use = use
            row.followsHeader = followsHeader
            followsHeader = false
            guard try visit(row) else { return }
        }
    }

    /// Whether a line inside a quoted cell is really a row of the table: it has the header's width, and a date or
    /// a number. A number after a space is part of a sentence.
    private func isRow(_ line: String) -> Bool {
        let cells = line.split(separator: Character(Unicode.Scalar(separator)), omittingEmptySubsequences: false)
        let width = header.keys.count
        let hasDate = cells.contains { $0.count >= 8 && WrittenDate(String($0)) != nil }
        let hasNumber = cells.dropFirst().contains { $0.first?.isNumber == true && NumberReader.isNumber(String($0)) }
        return (hasDate && cells.count >= max(2, width - 1)) || (hasNumber && width > 2 && cells.count == width)
    }

    func forEachRow(_ visit: (Row) throws -> Void) throws {
        try scan { row in
            try visit(row)
            return true
        }
    }

    /// A spreadsheet that took a whole line for one cell saves it back in quotes.
    private static func unwrapped(_ cells: [String], _ separator: UInt8) -> [String] {
        guard cells.count == 1, cells[0].utf8.contains(separator) else { return cells }
        var reader = RecordReader(text: Array(cells[0].utf8), separator: separator)
        return (try? reader.next())?.cells ?? cells
    }
}
