import Foundation

/// Gathers what is read from a file: rows that are ready to store, and what was left out and why.
package final class Harvest {
    private struct Filled {
        var day: Day?
        var rows: [String] = []
        /// What the summary counts its rows as.
        var kind: String?
        var fileNumber: Int = 0
    }

    private struct Shape: Hashable {
        let relation: String
        let isVerbatim: Bool
    }

    private static let partBytes: Int = 1 << 20
    /// How much a summary lists, so that a file cannot make it grow without end.
    private static let mostSkips: Int = 200
    private static let mostSkipsForOneReason: Int = 20
    private static let mostUnusedKinds: Int = 200
    private static let mostNotes: Int = 30

    let context: ImportContext
    package var summary: ImportSummary = ImportSummary()
    /// The name of the file being read, where there are several.
    var fileName: String?
    /// Where two files speak for one slot, the later does, as if they were imported in turn.
    var fileNumber: Int = 0
    /// What to call each person whom the files name, by their id.
    var people: [String: String] = [:]
    /// Their dates of birth, as written.
    var births: [String: String] = [:]
    /// The units that a file leaves out, and the names that it gave a unit for elsewhere.
    var unitQuestions: [ImportQuestion] = []
    var namesWithUnits: Set<String> = []
    /// From an export of ours: the profile, and the pictures by their names.
    package internal(set) var profile: JSON?
    package internal(set) var pictures: [(name: String, file: InputFile)] = []
    private var slots: [Shape: [String: Filled]] = [:]
    private var columns: [Shape: Set<String>] = [:]
    private var held: (rows: Int, bytes: Int) = (0, 0)

    package init(_ context: ImportContext) {
        self.context = context
        summary.timeZone = context.name(of: context.zone)
    }

    var catalog: Catalog { context.catalog }
    var zone: TimeZone { context.zone }
    var answers: [String: String] { context.answers }

    /// A record's own zone, if it is one that the database knows.
    func zone(named name: String?) -> TimeZone {
        name.flatMap { context.zoneNames.contains($0) ? TimeZone(identifier: $0) : nil } ?? zone
    }

    /// One bad record is reported, and the rest go on.
    func attempt(line: @autoclosure () -> Int?, _ body: () throws -> Void) throws {
        do { try body() } catch let problem as InputProblem { skip(problem.message, line: line()) }
    }

    private func skip(_ reason: String, line: Int?) {
        summary.skippedCount += 1
        guard summary.skipped.count < Self.mostSkips,
            summary.skipped.count(where: { $0.reason == reason }) < Self.mostSkipsForOneReason
        else { return }
        summary.skipped.append(ImportSummary.Skip(file: fileName, line: line, reason: reason))
    }

    /// For kinds of record that WellPath has no place for.
    func leaveOut(_ kind: String, count: Int = 1) {
        if summary.unused.count < Self.mostUnusedKinds || summary.unused[kind.excerpt] != nil {
            summary.unused[kind.excerpt, default: 0] += count
        }
    }

    func note(_ text: String) {
        if summary.notes.count < Self.mostNotes, !summary.notes.contains(text) { summary.notes.append(text) }
    }

    /// Refuses a time that cannot be this person's, and brings today's noon back to now.
    func checked(_ moment: Moment) throws(InputProblem) -> Moment {
        // With no date of birth, the limit is in 1906.
        let earliest = context.birthDate?.midnight.addingTimeInterval(-86_400) ?? Date(timeIntervalSince1970: -2e9)
        guard moment.instant > earliest else { throw InputProblem("It is dated before you were born.") }
        guard moment.instant > context.now else { return moment }
        guard !moment.hasTime, moment.day == Day(context.now, in: moment.zone) else {
            throw InputProblem("It is dated in the future.")
        }
        var now = Moment(context.now, in: moment.zone)
        now.hasTime = false
        return now
    }

    /// - Parameter row: Every column of its kind, null or not, so that it replaces an earlier version whole.
    func add(
        _ row: consuming [String: JSON], to relation: String, in given: Slot, on day: Day, as kind: String,
        replacing: Bool = false
    ) throws {
        guard let slot = own(given, of: relation) else { return leaveOut("\(kind), which only the patient can import") }
        let shape = Shape(relation: relation, isVerbatim: false)
        if replacing || slots[shape]?[slot.text]?.fileNumber != fileNumber { empty(slot, of: shape) }
        let id = slot.id(slots[shape]?[slot.text]?.rows.count ?? 0)

        row["id"] = .string(id)
        row["data_source"] = context.practice == nil ? "import" : "clinician_web"
        try store(row, shape, slot: slot.text, on: day, as: kind)
    }

    /// For a row that has its own key.
    func add(verbatim row: [String: JSON], to relation: String, slot: String, on day: Day?, as kind: String) throws {
        try store(row, Shape(relation: relation, isVerbatim: true), slot: slot, on: day, as: kind)
    }

    /// Says that a slot holds nothing, unless rows are added to it.
    package func cover(_ given: Slot, of relation: String, on day: Day) throws {
        guard let slot = own(given, of: relation) else { return }
        let shape = Shape(relation: relation, isVerbatim: false)
        if slots[shape]?[slot.text]?.fileNumber == fileNumber { return }
        empty(slot, of: shape)
        try hold(rows: 0, bytes: 200)
        slots[shape, default: [:]][slot.text] = Filled(day: day, fileNumber: fileNumber)
    }

    /// Forgets what was read of any other day.
    func keep(only days: ClosedRange<Day>) {
        for (shape, filled) in slots {
            for (slot, filled) in filled where filled.day.map(days.contains) != true {
                empty(Slot(ofID: slot), of: shape)
            }
        }
        (summary.firstDay, summary.lastDay) = (days.lowerBound, days.upperBound)
    }

    /// A practice has slots of its own, and only for readings.
    private func own(_ slot: Slot, of relation: String) -> Slot? {
        guard let practice = context.practice else { return slot }
        return relation == Self.readings ? Slot(practice.uuidString, slot.text) : nil
    }

    private func empty(_ slot: Slot, of shape: Shape) {
        guard let earlier = slots[shape]?.removeValue(forKey: slot.text), let kind = earlier.kind else { return }
        summary.counts[kind, default: 0] -= earlier.rows.count
    }

    private func hold(rows: Int, bytes: Int) throws {
        held = (held.rows + rows, held.bytes + bytes)
        guard held.rows <= ImportLimits.rows, held.bytes <= ImportLimits.rowBytes else {
            throw ImportError("The file holds more than one import can store. Import it in parts.")
        }
    }

    private func store(_ row: [String: JSON], _ shape: Shape, slot: String, on day: Day?, as kind: String) throws {
        let text = JSON.text(ofKnown: row)
        try hold(rows: 1, bytes: text.utf8.count)
        if shape.isVerbatim || columns[shape] == nil { columns[shape, default: []].formUnion(row.keys.prefix(100)) }
        slots[shape, default: [:]][slot, default: Filled(day: day, fileNumber: fileNumber)].rows.append(text)
        slots[shape]?[slot]?.kind = kind
        summary.counts[kind, default: 0] += 1
        if let day {
            summary.firstDay = min(summary.firstDay ?? day, day)
            summary.lastDay = max(summary.lastDay ?? day, day)
        }
    }

    /// Hands over everything in order of time, and forgets it.
    /// - Parameter isByDay: Gives each day parts of its own, so that a later sync of that day can take their place.
    package func takeParts(isByDay: Bool, _ take: (ImportPart) throws -> Void) rethrows {
        for shape in slots.keys.sorted(by: { $0.relation < $1.relation }) {
            let empty = ImportPart(
                relation: shape.relation, columns: (columns[shape] ?? ["id"]).sorted(), isVerbatim: shape.isVerbatim)
            var (part, bytes) = (empty, 0)
            let earliest = Day(.distantPast, in: .gmt)
            for (slot, filled) in (slots.removeValue(forKey: shape) ?? [:]).sorted(by: {
                ($0.value.day ?? earliest, $0.key) < ($1.value.day ?? earliest, $1.key)
            }) {
                if !part.slots.isEmpty, bytes > Self.partBytes || (isByDay && part.days?.upperBound != filled.day) {
                    try take(part)
                    (part, bytes) = (empty, 0)
                }
                part.slots.append(slot)
                part.rows += filled.rows
                bytes += filled.rows.reduce(Slot.length) { $0 + $1.utf8.count }
                if let day = filled.day { part.days = (part.days?.lowerBound ?? day)...day }
            }
            if !part.slots.isEmpty { try take(part) }
        }
    }
}
