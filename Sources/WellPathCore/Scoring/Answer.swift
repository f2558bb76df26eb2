import Foundation

/// One answer to a catalog question.
package struct Answer: Equatable, Sendable {
    package var question: QuestionNumber
    package var value: Double
    package var day: Day
    package var givenAt: Date
    package var enteredAt: Date
    package var source: DataSource = .questionnaire
    /// For a tracked answer that has lapsed or changed, the last day on which it held.
    package var lastDay: Day?

    package init(question: QuestionNumber, value: Double, day: Day, givenAt: Date? = nil, enteredAt: Date? = nil) {
        self.question = question
        self.value = value
        self.day = day
        self.givenAt = givenAt ?? day.noon(in: .gmt)
        self.enteredAt = enteredAt ?? self.givenAt
    }

    /// Oldest first.
    package static func areInOrder(_ left: Answer, _ right: Answer) -> Bool {
        (left.givenAt, left.enteredAt, left.value) < (right.givenAt, right.enteredAt, right.value)
    }
}
