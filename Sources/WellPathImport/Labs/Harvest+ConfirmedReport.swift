extension Harvest {
    /// A row of a lab report that a person has checked.
    package func add(
        confirmed name: String, _ value: Double, bound: ResultBound?, unit: String?, on day: Day,
        range: (Double?, Double?), isFasting: Bool?, notes: String?
    ) throws {
        summary.formats = ["Lab report"]
        try add(
            GivenResult(
                name: name, value: value, bound: bound, units: [unit].compactMap { $0 },
                moment: Moment(day, seconds: nil, in: zone), range: range, isFasting: isFasting,
                notes: notes, provider: "Lab report"))
    }
}
