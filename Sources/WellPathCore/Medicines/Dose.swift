import Foundation

/// One dose that a schedule calls for.
package struct Dose: Sendable {
    /// The keys of the details that tie a tracker entry to a medicine and to one of its doses.
    package enum Detail {
        package static let name: String = "medication"
        package static let medicine: String = "medication_id"
        package static let due: String = "due"
    }

    /// A tracker entry that says that some of a medicine was taken, or with a count of 0 that a dose was skipped.
    package struct Answer: Sendable {
        package let entryID: UUID
        package let count: Int
        package let day: Day
        /// The `Dose.due` that it answers, if it names one.
        package let due: String?
        package var givenAt: Date?
        /// The carer who logged it, if one did.
        package var enteredBy: String?

        package init(entryID: UUID, count: Int, day: Day, due: String?) {
            self.entryID = entryID
            self.count = count
            self.day = day
            self.due = due
        }
    }

    package static let trackerKey: String = "MEDICATION"

    package let day: Day
    /// Its place among the day's doses, from 1.
    package let number: Int
    /// Minutes after midnight; `nil` for a dose at no set time.
    package let minute: Int?
    package internal(set) var answer: Answer?

    /// Names it among the doses of its medicine: `2026-03-01 08:00`, or `2026-03-01 #2` without a time.
    package var due: String { "\(day) \(minute.map(TimeOfDay.text) ?? "#\(number)")" }
    package var isTaken: Bool { answer.map { $0.count > 0 } ?? false }
    package var isSkipped: Bool { answer?.count == 0 }

    /// The day in a text such as `due` gives; `nil` for any other text.
    package static func day(ofDue text: String) -> Day? {
        let parts = text.split(separator: " ").map(String.init)
        guard parts.count == 2 else { return nil }
        let isNumbered = parts[1].hasPrefix("#") && (1...24).contains(Int(parts[1].dropFirst()) ?? 0)
        return isNumbered || TimeOfDay.minute(of: parts[1]) != nil ? Day(parts[0]) : nil
    }
}
