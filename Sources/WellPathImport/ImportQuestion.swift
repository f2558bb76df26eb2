/// Something that a file leaves open, and that only the person can settle.
package struct ImportQuestion: Error, Codable, Sendable {
    package struct Choice: Codable, Sendable {
        package let value: String
        package let title: String
    }

    /// Starts the key of a question about the unit of whatever is named after it.
    package static let unitPrefix: String = "unit of "

    /// The name of the command's option, and the key of the answer.
    package let key: String
    package let prompt: String
    /// With none, the answer is a date.
    package let choices: [Choice]

    init(_ key: String, _ prompt: String, _ choices: [(value: String, title: String)]) {
        self.key = key
        self.prompt = prompt
        self.choices = choices.map { Choice(value: $0, title: $1) }
    }
}
