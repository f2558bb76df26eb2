/// Where a person's labs are, which sets their default units and a few test names.
public struct Region: OpenCase {
    public static let us: Region = Region(rawValue: "us")
    public static let uk: Region = Region(rawValue: "uk")
    public static let europe: Region = Region(rawValue: "europe")
    public static let allCases: [Region] = [.us, .uk, .europe]

    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
}

extension Region: CodingKeyRepresentable {
    /// Only the catalog has regions as keys, and a misspelt one there must not pass.
    public init?(codingKey: some CodingKey) {
        self.init(rawValue: codingKey.stringValue)
        guard isKnown else { return nil }
    }
}
