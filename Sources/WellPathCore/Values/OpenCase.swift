/// One of a list of cases that later releases may add to.
///
/// An enum would fail a whole fetch on meeting a case newer than the app. This keeps the word, and sends it back as it
/// came. `allCases` holds those that this release knows.
public protocol OpenCase: RawRepresentable<String>, CaseIterable, Codable, Hashable, Sendable {
    init(rawValue: String)
}

extension OpenCase {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        self.init(rawValue: try container.decode(String.self))
        guard isKnown || decoder.userInfo[.refusesUnknownCases] == nil else {
            throw DecodingError.dataCorruptedError(
                in: container,
                debugDescription: "expected one of \(Self.allCases.map(\.rawValue).joined(separator: ", "))")
        }
    }

    package var isKnown: Bool { Self.allCases.contains(self) }
}

extension CodingUserInfoKey {
    static let refusesUnknownCases: CodingUserInfoKey = CodingUserInfoKey(rawValue: "refusesUnknownCases")!
}
