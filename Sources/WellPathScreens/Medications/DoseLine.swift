import Foundation
import WellPathAPI

/// One dose of one medicine, as a person reads it.
package struct DoseLine: Sendable {
    /// A dose from late yesterday is still shown for so long after its time. Our choice.
    private static let lateSeconds: TimeInterval = 6 * 3600

    package let medication: Medication
    package let dose: Dose
    /// `nil` for a dose at no set time.
    package let instant: Date?
    /// The day and the time by the person's own clock, which differ from the schedule's while that stays in another zone.
    package let day: Day
    package let when: String

    package var title: String { medication.title }
    /// What a form or a notification sends to answer it.
    package var reference: String { "\(medication.id.uuidString.lowercased()) \(dose.due)" }

    /// Its own day, and for a late dose the first hours of the next.
    package func hoursShown(in context: PatientContext) -> Range<Date> {
        let end = day.advanced(by: 1).instant(atMinute: 0, in: context.zone)
        return day.instant(atMinute: 0, in: context.zone)..<max(end, instant.map { $0 + Self.lateSeconds } ?? end)
    }

    fileprivate init(_ dose: Dose, of medication: Medication, in context: PatientContext) {
        self.medication = medication
        self.dose = dose
        instant = dose.minute.map { dose.day.instant(atMinute: $0, in: context.doseZone) }
        day = instant.map(context.day(of:)) ?? dose.day
        let count = medication.timesPerDay ?? 1
        when =
            instant.map { context.timeText(onClock: context.profile.localClock(at: $0)) }
            ?? (count > 1 ? "Dose \(dose.number) of \(count)" : "Any time")
    }
}

/// The doses to show today, and the medicines that are taken as needed.
package struct DoseDay: Sendable {
    package let lines: [DoseLine]
    /// Yesterday's doses that have no answer, and are no longer among the lines.
    package let unanswered: [DoseLine]
    /// Each with a few words on how many were taken today, and when the last was.
    package let asNeeded: [(medication: Medication, taken: String?)]

    package var isEmpty: Bool { lines.isEmpty && asNeeded.isEmpty && unanswered.isEmpty }

    package init(_ context: PatientContext) async throws {
        let yesterday = context.today.advanced(by: -1)
        let records = try await context.doseRecords(since: yesterday)
        let all = context.lines(of: records, on: yesterday...context.today.advanced(by: 1))
        lines = all.filter { $0.hoursShown(in: context).contains(context.now) }
        unanswered = all.filter { line in
            let wasScheduled = line.medication.scheduleSince.map { $0 < yesterday } ?? false
            return wasScheduled && line.day == yesterday && line.dose.answer == nil
                && line.hoursShown(in: context).upperBound <= context.now
        }
        asNeeded = records.filter {
            $0.medication.schedule.isAsNeeded && $0.medication.isScheduleUnknown != true
                && $0.medication.schedule.isTaken(on: context.today)
        }.map { medication, answers in
            let count = answers.filter { $0.day == context.today }.map(\.count).reduce(0, +)
            let last = answers.filter { $0.count > 0 && $0.day >= yesterday }.compactMap(\.givenAt).max()
            return (
                medication, last.map { (count > 1 ? "\(count) taken, the last " : "Last taken ") + context.phrase($0) }
            )
        }
    }
}

extension PatientContext {
    typealias DoseRecord = (medication: Medication, answers: [Dose.Answer])

    /// The zone whose clock dose times follow.
    var doseZone: TimeZone { profile.doseTimeZone.flatMap(TimeZone.init(identifier:)) ?? zone }

    /// In the order of their times.
    package func doses(on days: ClosedRange<Day>) async throws -> [DoseLine] {
        lines(of: try await doseRecords(since: days.lowerBound), on: days)
    }

    /// Each medicine with the answers that can bear on its doses from a day on.
    func doseRecords(since day: Day) async throws -> [DoseRecord] {
        let entries = ChildTask { () -> [EntryRow] in
            guard let tracker = catalog.tracking.tracker(Dose.trackerKey) else { return [] }
            return try await backend.fetchAll(
                self.entries(of: tracker).filter(.localDay, .atLeast, day.advanced(by: -2)))
        }
        let (medications, rows) = try await (medications(), entries.value.reversed())
        return medications.map { medication in
            let own = rows.filter { row in
                guard let id = row.details[Dose.Detail.medicine] else {
                    return row.details[Dose.Detail.name] == .text(medication.name)
                }
                return id == .text(medication.id.uuidString.lowercased())
            }
            return (medication, own.map(\.answer))
        }
    }

    fileprivate func lines(of records: [DoseRecord], on days: ClosedRange<Day>) -> [DoseLine] {
        let lines = records.flatMap { medication, answers in
            days.flatMap { medication.schedule.doses(on: $0, answeredBy: answers) }.map {
                DoseLine($0, of: medication, in: self)
            }
        }
        return lines.sorted {
            ($0.day, $0.instant ?? .distantFuture, $0.title, $0.dose.number) < (
                $1.day, $1.instant ?? .distantFuture, $1.title, $1.dose.number
            )
        }
    }
}

extension EntryRow {
    fileprivate var answer: Dose.Answer {
        let due: String? = if case .text(let text) = details[Dose.Detail.due] { text } else { nil }
        var answer = Dose.Answer(entryID: id, count: Int(fieldValue.rounded(.up)), day: localDay, due: due)
        answer.givenAt = recordedAt
        answer.enteredBy = enteredBy
        return answer
    }
}

extension RecordDose {
    /// - Parameter reference: A `DoseLine.reference`, or a medicine's id for a dose as needed.
    package init?(id: UUID, reference: Substring, isSkipped: Bool) {
        let parts = reference.split(separator: " ", maxSplits: 1).map(String.init)
        guard let medicine = parts.first.flatMap(UUID.init(uuidString:)) else { return nil }
        self.init(id: id, medicationId: medicine, due: parts.dropFirst().first)
        self.isSkipped = isSkipped
    }
}
