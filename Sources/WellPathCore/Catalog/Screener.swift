/// A published instrument whose answers are summed to screen for a condition.
package struct Screener: Codable, Sendable {
    package let id: String
    package let name: String
    package let title: String
    package let questions: [QuestionNumber]
    package let positiveAt: Double
    package let message: String
}

package struct Screeners: Codable, Sendable {
    package let screeners: [Screener]
    /// Whom to call in a crisis; shown with every positive screen.
    package let crisisLines: [Region: String]

    package subscript(id: String) -> Screener? { screeners.first { $0.id == id } }

    package func asking(_ question: QuestionNumber) -> Screener? { screeners.first { $0.questions.contains(question) } }
}
