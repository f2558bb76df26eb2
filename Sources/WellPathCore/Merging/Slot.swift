/// What a synced or imported row stands for, such as one provider's steps in one hour.
///
/// The rows of a slot get ids that follow from it, so bringing the same thing in again replaces it and doubles nothing.
package struct Slot: Hashable, Sendable {
    /// How much of a UUID's text is its slot. The rest counts the rows in it.
    package static let length: Int = 28

    package let text: String

    /// A hash of the parts, shaped like a UUID. Stored ids depend on it, so it must never change.
    package init(_ parts: String...) {
        var (high, low): (UInt64, UInt64) = (0xcbf2_9ce4_8422_2325, 0x9e37_79b9_7f4a_7c15)
        for byte in parts.joined(separator: "\n").utf8 {
            high = (high ^ UInt64(byte)) &* 0x100_0000_01b3
            low = (low ^ (low >> 29) ^ UInt64(byte)) &* 0xbf58_476d_1ce4_e5b9
        }
        var generator = SeededGenerator(seed: high)
        let (first, second) = (generator.next(), generator.next() ^ low)
        let groups = [
            Self.hex(first >> 32, 8), Self.hex(first >> 16, 4), "5" + Self.hex(first, 3),
            "a" + Self.hex(second >> 48, 3), Self.hex(second >> 32, 4),
        ]
        text = groups.joined(separator: "-")
    }

    /// The slot of a stored row.
    package init(ofID id: String) { text = String(id.lowercased().prefix(Self.length)) }

    package func id(_ position: Int) -> String { text + Self.hex(UInt64(position), 8) }

    private static func hex(_ bits: UInt64, _ digits: Int) -> String {
        String(String(bits | 1 << 63, radix: 16).suffix(digits))
    }
}
