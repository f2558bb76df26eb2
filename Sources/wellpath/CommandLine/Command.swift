struct Command: Sendable {
    /// One or two words, such as `user add`.
    let name: String
    let summary: String
    /// Names of the operands; those in brackets may be left out.
    var operands: [String] = []
    var ownOptions: [Option] = []
    let run: @Sendable (Invocation) async throws -> Void

    var options: [Option] { ownOptions + [.dataDirectory, .databaseURL] }
    var synopsis: String { ([name] + operands).joined(separator: " ") }

    var help: String {
        let rows = options.map { ("--\($0.name) \($0.placeholder ?? "")", $0.help) }
        let variables = options.filter(\.isSetting).map(\.variable).joined(separator: ", ")
        return """
            Usage: wellpath \(synopsis) [options]

            \(summary).

            Options:
            \(columns(rows))

            Environment: \(variables)
            """
    }
}
