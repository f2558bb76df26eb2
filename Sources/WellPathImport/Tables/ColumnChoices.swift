import Foundation
import WellPathCore

/// What a person says of a table whose columns are not clear. Each column gets the title that would have made it clear.
struct ColumnChoices {
    static let question: String = ImportQuestion.columnsKey
    private static let shownRows: Int = 4
    private static let mostColumns: Int = 100

    private let file: InputFile
    private let found: Table.Candidate
    private let parsed: ParsedImport

    /// Fails unless most of the file's first rows have one width.
    init?(_ file: InputFile, among candidates: [Table.Candidate], for parsed: ParsedImport) {
        let regular = candidates.filter { header, _, _ in
            let even = header.samples.count { $0.count == header.titles.count }
            return even * 2 > header.samples.count && header.titles.count <= Self.mostColumns
                && header.samples.joined().contains { $0.first?.isNumber == true }
        }
        // Lines of notes or of group titles may stand above the header, which has a title for its dates.
        let titled = regular.first { header, _, _ in
            ColumnRole.date.column(in: header).map {
                header.holdsDates($0) && !header.titles[$0].isEmpty && WrittenDate(header.titles[$0]) == nil
            } == true
        }
        guard let first = titled ?? regular.first else { return nil }
        let titles = first.header.titles
        let samples = first.header.samples
        let isData = titles.indices.contains { WrittenDate(titles[$0]) != nil && first.header.holdsDates($0) }
        let numbered = Table.Header(titles.indices.map { "Column \($0 + 1)" }, samples: [titles] + samples)
        found = isData ? (numbered, first.separator, first.line - 1) : first
        self.file = file
        self.parsed = parsed
    }

    /// A table with no titles is never remembered, since any other of its width would look the same.
    private var subject: String? {
        found.header.titles[0] == "Column 1" ? nil : "columns " + found.header.keys.joined(separator: ",").stored(280)
    }

    /// Whether nearly every line has its separator. A report's text has a comma only here and there, and may have tabs.
    func fillsFile(startingWith start: String) -> Bool {
        let lines = start.split(whereSeparator: \.isNewline)
        return found.separator != 0x09 && lines.count { $0.utf8.contains(found.separator) } * 5 >= lines.count * 4
    }

    /// The table as the person has described it, now or for an earlier file; `nil` if they have not.
    func describedTable() throws -> Table? {
        let given = parsed.answers[Self.question]
        guard let answer = given ?? parsed.context.choices.first(where: { $0.subject == subject })?.choice else {
            return nil
        }
        guard !answer.isEmpty else { throw question(isAgain: false) }
        var titles = found.header.titles
        var pairs: [String] = []
        for pair in answer.split(separator: ",").map({
            $0.split(separator: "=", maxSplits: 1).map { String($0).tidied }
        }) {
            guard pair.count == 2 else { throw ImportError("--columns must look like When=date,3=Weight.") }
            let byNumber = UInt16(pair[0]).map { Int($0) - 1 }.flatMap { titles.indices.contains($0) ? $0 : nil }
            guard let column = found.header.column(pair[0]) ?? byNumber else {
                // Of several tables, the answer may be about another.
                guard parsed.fileName == nil else { return nil }
                throw ImportError("The table has no column \(pair[0].excerpt).")
            }
            titles[column] = title(for: pair[1], of: column)
            pairs.append("\(column + 1)=\(pair[1].stored(100))")
        }
        if given == nil {
            parsed.note("Its columns are read as you described them for an earlier file.")
        } else if let subject, !pairs.isEmpty {
            let choice = ImportChoice(
                subject: subject, choice: pairs.suffix(Self.mostColumns).joined(separator: ","),
                title: found.header.titles.joined(separator: ", "))
            parsed.summary.choices = (parsed.summary.choices ?? []) + [choice]
        }
        return Table(file, under: found, titled: titles)
    }

    /// - Parameter isAgain: Whether their last answer left the table unclear.
    func question(isAgain: Bool) -> ImportQuestion {
        let header = found.header
        let parts = TablePart.clearParts(of: header, for: parsed)
        let prompt =
            isAgain
            ? "That is not enough to read the table. It needs a date, and then either a column for each measurement, or one of tests and one of values."
            : parts.isEmpty
                ? "We cannot tell what the columns of \(file.baseName) are."
                : "These are the columns of \(file.baseName)."
        let layouts = (parts.isEmpty ? [header] : parts.map { $0.header(from: header) }).map {
            TableLayout($0, for: parsed)
        }
        var question = ImportQuestion(Self.question, prompt, [])
        question.columns = header.titles.indices.map { column in
            let layout = layouts[parts.firstIndex { $0.holds(column) } ?? 0]
            return ImportQuestion.Column(
                title: header.titles[column].excerpt,
                samples: header.samples(of: column).prefix(Self.shownRows).map { $0.excerpt(30) },
                guess: layout.roles.first { $0.value == column }?.key.rawValue
                    ?? guess(forMeasure: column, in: layout))
        }
        return question
    }

    /// Of two columns for one marker, the second starts as left out.
    private func guess(forMeasure column: Int, in layout: TableLayout) -> String {
        func key(_ column: Int) -> String? {
            CellTitle.subjectKey(of: found.header.titles[column], by: parsed.matcher)
        }
        let isRepeat = key(column) != nil && layout.measures.contains { $0 < column && key($0) == key(column) }
        return layout.measures.contains(column) && !isRepeat ? ColumnRole.otherTest : ColumnRole.ignored
    }

    private func title(for role: String, of column: Int) -> String {
        let catalog = parsed.catalog
        if role == ColumnRole.ignored { return "" }
        if ColumnRole(rawValue: role) != nil { return role }
        let named =
            role == ColumnRole.otherTest
            ? found.header.titles[column] : catalog.marker(role)?.name ?? catalog.tracking.tracker(role)?.name ?? role
        let unit = found.header.parts(column).unit.flatMap {
            Table.Header.parts(of: named).unit == nil ? " (\($0))" : nil
        }
        parsed.wantedColumns.insert(named + (unit ?? ""))
        return named + (unit ?? "")
    }
}
