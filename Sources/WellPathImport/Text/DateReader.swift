import Foundation
import WellPathCore

/// Reads a file's dates. Whether 03/04 is in March or April is decided by its other dates, or else by the person.
final class DateReader {
    static let question: String = "date-order"
    private static let monthFirstZones: [String] = ["America/", "US/", "Canada/", "Pacific/", "Asia/Manila"]

    /// Whether a time of exactly midnight is taken for no time at all.
    var isMidnightBare: Bool = false

    private let zone: TimeZone
    private let offset: Int?
    private let others: () throws -> [String]
    private var isDayFirst: Bool?

    /// - Parameters:
    ///   - offset: For times that name no zone, where the format has a fixed one.
    ///   - others: Some of the file's dates, among them any that show its order.
    init(in zone: TimeZone, answers: [String: String], offset: Int? = nil, others: @escaping () throws -> [String]) {
        self.zone = zone
        self.offset = offset
        self.others = others
        isDayFirst = ["day-first": true, "month-first": false][answers[Self.question] ?? ""]
    }

    convenience init(_ parsed: ParsedImport, offset: Int? = nil, others: @escaping () throws -> [String] = { [] }) {
        self.init(in: parsed.zone, answers: parsed.answers, offset: offset, others: others)
    }

    convenience init(_ table: Table, columns: [Int?], _ parsed: ParsedImport, offset: Int? = nil) {
        self.init(parsed, offset: offset, others: Self.tellingDates(in: table, columns: columns))
    }

    /// One date for each order that the table shows.
    static func tellingDates(in table: Table, columns: [Int?]) -> () throws -> [String] {
        {
            var telling: [Bool: String] = [:]
            try table.forEachRow { row in
                for text in columns.compactMap({ row[$0] }) {
                    if let date = WrittenDate(text), date.dayFirst == nil || date.monthFirst == nil {
                        telling[date.dayFirst == nil] = text
                    }
                }
            }
            return Array(telling.values)
        }
    }

    /// - Parameter time: From a column of its own.
    func moment(_ text: String?, time: String? = nil) throws -> Moment {
        guard let text else { throw InputProblem("It has no date.") }
        guard var date = WrittenDate(text) else { throw InputProblem("\"\(text.excerpt)\" is not a date.") }
        let day = try day(of: date, text)
        let offset = date.offset ?? offset
        if let time, (date.seconds ?? 0) == 0 {
            guard let timed = Self.time(time, on: "\(day)") else {
                throw InputProblem("\"\(time.excerpt)\" is not a time.")
            }
            date = timed
        }
        // A spreadsheet adds midnight to a bare date.
        let seconds =
            date.seconds == 0 && date.offset == nil && offset == nil && time == nil && isMidnightBare
            ? nil : date.seconds
        return Moment(day, seconds: seconds, offset: date.offset ?? offset, in: zone)
    }

    static func time(_ text: String, on day: String) -> WrittenDate? {
        (WrittenDate("\(day) \(withColon(text))") ?? WrittenDate(text)).flatMap { $0.seconds == nil ? nil : $0 }
    }

    /// People also write half past nine as 930, 9.30 and 9h30, and five in the afternoon as 5pm and 17h.
    private static func withColon(_ time: String) -> String {
        if time.hasSuffix("h"), let hour = UInt8(time.dropLast()) { return "\(hour):00" }
        guard !time.contains(":"),
            let match = time.wholeMatch(of: /([0-9]{1,2}?)[.h]?([0-5][0-9])( ?[aApP][mM])?|([0-9]{1,2}) ?([aApP][mM])/)
        else { return time }
        return "\(match.1 ?? match.4 ?? ""):\(match.2 ?? "00") \(match.3 ?? match.5 ?? "")"
    }

    /// Programs put the day first in a date with dots, but someone in the United States may type 03.04.2025 for March 4.
    private var mayTypeMonthFirst: Bool { Self.monthFirstZones.contains(where: zone.identifier.hasPrefix) }

    private func day(of date: WrittenDate, _ text: String) throws -> Day {
        if date.dayFirst == date.monthFirst, let day = date.dayFirst { return day }
        if isDayFirst == nil {
            let shown = Set(
                try (others() + [text]).compactMap(WrittenDate.init).filter {
                    $0.dayFirst == nil || $0.monthFirst == nil
                }.map { $0.monthFirst == nil })
            let dotsDecide = shown.isEmpty && date.isDotted && !mayTypeMonthFirst
            isDayFirst = shown.count == 1 ? shown.first : dotsDecide ? true : nil
        }
        guard let isDayFirst else {
            throw ImportQuestion(
                Self.question, "Which comes first in dates such as \(text.excerpt)?",
                [("day-first", "The day: 03/04 is 3 April"), ("month-first", "The month: 03/04 is March 4")])
        }
        guard let day = isDayFirst ? date.dayFirst : date.monthFirst else {
            throw InputProblem("\"\(text.excerpt)\" is not a date with the \(isDayFirst ? "day" : "month") first.")
        }
        return day
    }
}
