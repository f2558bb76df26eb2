import Foundation

/// A value that can be bound. It is sent as untyped text, which PostgreSQL casts to the type that it expects.
package protocol SQLValue {
    var sqlText: String { get }
}

extension SQLValue where Self: LosslessStringConvertible {
    package var sqlText: String { description }
}

extension String: SQLValue {}
extension Int: SQLValue {}
extension Double: SQLValue {}
extension Bool: SQLValue {}

extension UUID: SQLValue {
    /// Several times as fast as `uuidString.lowercased()`.
    package var sqlText: String {
        String(unsafeUninitializedCapacity: 36) { text in
            var count = 0
            for (index, byte) in withUnsafeBytes(of: uuid, Array.init).enumerated() {
                if index == 4 || index == 6 || index == 8 || index == 10 {
                    text[count] = UInt8(ascii: "-")
                    count += 1
                }
                (text[count], text[count + 1]) = (Self.hexDigits[Int(byte >> 4)], Self.hexDigits[Int(byte & 15)])
                count += 2
            }
            return count
        }
    }

    private static let hexDigits: [UInt8] = Array("0123456789abcdef".utf8)
}

extension Array: SQLValue where Element: SQLValue {
    package var sqlText: String {
        var bytes = [UInt8(ascii: "{")]
        for element in self {
            if bytes.count > 1 { bytes.append(UInt8(ascii: ",")) }
            bytes.append(UInt8(ascii: "\""))
            for byte in element.sqlText.utf8 {
                if byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") { bytes.append(UInt8(ascii: "\\")) }
                bytes.append(byte)
            }
            bytes.append(UInt8(ascii: "\""))
        }
        return String(decoding: bytes, as: UTF8.self) + "}"
    }
}
