import WellPathCore

/// Which column is which, in a table that follows no standard.
struct TableLayout {
    enum Shape {
        /// A row for each value, with its test's name beside it.
        case long
        /// A row for each test, and a column for each date.
        case datesAcross
        /// A row for each date, and a column for each test.
        case testsAcross
    }

    private(set) var roles: [ColumnRole: Int] = [:]
    /// The columns that hold results: under a date, or under a test's name.
    private(set) var measures: [Int] = []
    /// `nil` if the columns are not clear.
    private(set) var shape: Shape?

    init(_ header: Table.Header, for parsed: ParsedImport) {
        let columns = header.titles.indices
        func isKnown(_ name: String) -> Bool { CellTitle.isKnown(name, by: parsed.matcher) }
        // A date above other dates is no title. Those below a number belong to the next table.
        func isAboveDates(_ column: Int) -> Bool {
            header.holdsDates(column) && header.samples(of: column).first.map(NumberReader.isNumber) != true
        }
        let dated = columns.filter { Self.date(inTitle: header.titles[$0]) != nil && !isAboveDates($0) }
        func assign(_ wanted: [ColumnRole]) {
            for role in wanted { roles[role] = role.column(in: header, except: Array(roles.values) + measures + dated) }
        }
        assign([.test, .value, .loinc])
        if roles[.value] != nil, roles[.test] ?? roles[.loinc] != nil {
            shape = .long
            assign(ColumnRole.allCases.filter { ![.test, .value, .loinc].contains($0) })
            return
        }
        // A line such as "Date of birth, 1956-09-05" may have "Height" below it, among much else that is no test.
        func namesTests(_ column: Int) -> Bool {
            let cells = header.samples(of: column)
            let known = cells.count(where: isKnown)
            return known > 0 && (columns.count > 2 || known * 3 >= cells.count)
                && !ColumnRole.isOtherDate(header.keys[column])
        }
        let names = dated.isEmpty ? nil : roles[.test] ?? columns.first(where: namesTests)
        // In "2026-01-02, 78" above "Date, Weight", the date is no title and the name below the number is one.
        let isRowAboveHeader = names.map { dated[0] < $0 && header.titles[$0].readsAsValue } == true
        if let names, !dated.contains(names), !isRowAboveHeader {
            shape = .datesAcross
            measures = dated
            roles = [.test: names]
            assign([.unit, .range, .low, .high, .specimen, .source, .person])
            return
        }
        roles = [:]
        assign([.date, .time, .notes, .fasting, .person, .source])
        let free = columns.filter { !roles.values.contains($0) && !header.titles[$0].isEmpty }
        let known = free.filter { isKnown(header.titles[$0]) || parsed.wantedColumns.contains(header.titles[$0]) }
        // An unknown column is a test only if its unit is a lab's.
        measures = free.filter {
            known.contains($0) || header.parts($0).unit.flatMap(UnitSize.init)?.isConcentration == true
        }
        let isData = header.titles.contains { WrittenDate($0) != nil }
        // Two columns for one marker may be two readings, one reading in two units, or a reading and a goal.
        let unexplained = known.map { header.titles[$0] }.filter { !parsed.wantedColumns.contains($0) }
        let markers = unexplained.compactMap { title in
            CellTitle.subjectKey(of: title, by: parsed.matcher).map {
                "\($0) \(parsed.matcher.words(of: title).isFasting == true)"
            }
        }
        if roles[.date] != nil, !known.isEmpty, !isData, Set(markers).count == markers.count { shape = .testsAcross }
    }

    subscript(role: ColumnRole) -> Int? { roles[role] }

    /// A month alone, such as "Jan 2025" or "2025-01", stands for its first day.
    static func date(inTitle title: String) -> String? {
        guard title.contains(where: \.isNumber), !NumberReader.isNumber(title) || title.count == 8 || title.count == 5
        else { return nil }
        if WrittenDate(title) != nil { return title }
        if let match = title.wholeMatch(of: /(\d{4})[-\/.](\d{1,2})|(\d{1,2})[-\/.](\d{4})/) {
            let first = "\(match.1 ?? match.4 ?? "")-\(match.2 ?? match.3 ?? "")-01"
            return WrittenDate(first) == nil ? nil : first
        }
        let isMonth =
            title.wholeMatch(of: /\p{L}{3,10}\.?[ -](?:19|20)\d{2}/) != nil && WrittenDate("1 \(title)") != nil
        return isMonth ? "1 \(title)" : nil
    }
}
