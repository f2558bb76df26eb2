import Foundation

extension Double {
    /// A whole number has no point, so that an integer column takes it too.
    package var jsonText: String { Int(exactly: self).map(String.init) ?? (isFinite ? description : "null") }
}

extension JSON {
    /// Compact text with sorted keys, so equal values give equal text. Imports write millions of values through this.
    package var text: String {
        var bytes: [UInt8] = []
        write(to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// An object without its null members, in no order, which spares the sorting.
    package static func text(ofKnown members: [String: JSON]) -> String {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(512)
        write(members.lazy.filter { if case .null = $1 { false } else { true } }, to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Other programs also write numbers as text.
    package var lenientNumber: Double? { (number ?? string.flatMap(Double.init)).flatMap { abs($0) < 1e15 ? $0 : nil } }

    /// Text that can be stored, and is not blank.
    package var lenientText: String? {
        let text = (string ?? integer.map(String.init))?.replacing("\0", with: "").trimmingCharacters(
            in: .whitespacesAndNewlines)
        return text.flatMap { $0.isEmpty ? nil : String($0.unicodeScalars.prefix(300)) }
    }

    package init(_ number: Double?) { self = number.map(JSON.number) ?? .null }

    private func write(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes += "null".utf8
        case .bool(let flag): bytes += (flag ? "true" : "false").utf8
        case .integer(let number): bytes += String(number).utf8
        case .number(let number): bytes += number.jsonText.utf8
        case .string(let text): Self.write(text, to: &bytes)
        case .array(let elements):
            bytes.append(UInt8(ascii: "["))
            for (index, element) in elements.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                element.write(to: &bytes)
            }
            bytes.append(UInt8(ascii: "]"))
        case .object(let members): Self.write(members.sorted { $0.key < $1.key }, to: &bytes)
        }
    }

    private static func write(_ members: some Sequence<(key: String, value: JSON)>, to bytes: inout [UInt8]) {
        bytes.append(UInt8(ascii: "{"))
        for (index, member) in members.enumerated() {
            if index > 0 { bytes.append(UInt8(ascii: ",")) }
            write(member.key, to: &bytes)
            bytes.append(UInt8(ascii: ":"))
            member.value.write(to: &bytes)
        }
        bytes.append(UInt8(ascii: "}"))
    }

    private static func write(_ text: String, to bytes: inout [UInt8]) {
        func needsEscape(_ byte: UInt8) -> Bool {
            byte < 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
        }
        bytes.append(UInt8(ascii: "\""))
        if text.utf8.contains(where: needsEscape) {
            for byte in text.utf8 {
                bytes +=
                    byte < 0x20
                    ? Array("\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8)
                    : needsEscape(byte) ? [UInt8(ascii: "\\"), byte] : [byte]
            }
        } else {
            bytes += text.utf8
        }
        bytes.append(UInt8(ascii: "\""))
    }
}
