/// The newest reading of each marker, the newest answer to each question, and lessons: all that a day's score depends on.
package struct Snapshot: Sendable {
    package private(set) var readings: [String: Reading] = [:]
    /// Kept apart, so that a glucose after lunch does not displace last month's fasting one.
    package private(set) var fastingReadings: [String: Reading] = [:]
    package private(set) var answers: [QuestionNumber: Answer] = [:]
    private var trackedAnswers: [QuestionNumber: Answer] = [:]
    package private(set) var lessons: [String: LessonProgress] = [:]

    package init(readings: [Reading] = [], answers: [Answer] = [], lessons: [LessonProgress] = []) {
        for progress in lessons { add(progress) }
        for reading in readings { add(reading) }
        for answer in answers { add(answer) }
    }

    /// The newest by its own date wins, in whatever order they are added.
    package mutating func add(_ reading: Reading) {
        func keepNewer(in slot: inout Reading?) {
            if slot.map({ Reading.areInOrder($0, reading) }) ?? true { slot = reading }
        }
        keepNewer(in: &readings[reading.marker])
        if reading.isFasting { keepNewer(in: &fastingReadings[reading.marker]) }
    }

    package mutating func add(_ answer: Answer) {
        if answer.source == .tracked {
            if (trackedAnswers[answer.question]?.day ?? answer.day) <= answer.day {
                trackedAnswers[answer.question] = answer
            }
        } else if answers[answer.question].map({ Answer.areInOrder($0, answer) }) ?? true {
            answers[answer.question] = answer
        }
    }

    package mutating func add(_ progress: LessonProgress) { lessons[progress.contentId] = progress }

    /// Puts it in the place of whatever is there, newer or not.
    mutating func replace(with reading: Reading) {
        readings[reading.marker] = reading
        fastingReadings[reading.marker] = reading
    }

    mutating func replace(with answer: Answer) {
        (answers[answer.question], trackedAnswers[answer.question]) = (answer, nil)
    }

    /// A tracked answer replaces the person's own for as long as it holds.
    package func answer(to question: QuestionNumber, on day: Day) -> Answer? {
        trackedAnswers[question].flatMap { day <= ($0.lastDay ?? day) ? $0 : nil } ?? answers[question]
    }
}
