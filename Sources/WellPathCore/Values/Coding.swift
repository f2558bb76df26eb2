import Foundation

extension JSONDecoder {
    /// Reads rows as the database and the API write them: snake_case keys and ISO 8601 instants.
    package static let wellPath: JSONDecoder = {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .custom { CamelCaseKey(snakeCase: $0.last?.stringValue ?? "") }
        decoder.dateDecodingStrategy = .custom { decoder in
            let container = try decoder.singleValueContainer()
            guard let instant = Date(iso8601: try container.decode(String.self)) else {
                throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected an ISO 8601 time.")
            }
            return instant
        }
        return decoder
    }()
}

/// Several times as fast as `convertFromSnakeCase`, which was half the cost of decoding a row.
package struct CamelCaseKey: CodingKey {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(stringValue: String) { self.stringValue = stringValue }
    package init?(intValue: Int) { nil }

    package init(snakeCase key: String) {
        stringValue = String(unsafeUninitializedCapacity: key.utf8.count) { bytes in
            var (count, startsWord) = (0, false)
            for byte in key.utf8 {
                defer { startsWord = byte == UInt8(ascii: "_") }
                guard byte != UInt8(ascii: "_") else { continue }
                bytes[count] = startsWord && (0x61...0x7A).contains(byte) ? byte - 0x20 : byte
                count += 1
            }
            return count
        }
    }
}

extension JSONEncoder {
    /// The inverse of `JSONDecoder.wellPath`.
    package static let wellPath: JSONEncoder = {
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.dateEncodingStrategy = .custom { instant, encoder in try instant.iso8601.encode(to: encoder) }
        return encoder
    }()

    package func text(_ value: some Encodable) throws -> String { String(decoding: try encode(value), as: UTF8.self) }
}

extension Date {
    /// Reads `2026-03-01T08:00:00.25+01:00`. With no zone the time is UTC, which is what Supabase's Swift SDK means.
    package init?(iso8601 text: String) {
        let bytes = Array(text.utf8)
        guard bytes.count >= 19, let day = Day(bytes: bytes[..<10]), bytes[13] == UInt8(ascii: ":"),
            bytes[16] == bytes[13],
            let hour = Int(digits: bytes[11..<13]), let minute = Int(digits: bytes[14..<16]),
            let second = Int(digits: bytes[17..<19]),
            hour < 24, minute < 60, second < 60
        else { return nil }
        let fraction =
            bytes.dropFirst(19).first == UInt8(ascii: ".")
            ? bytes[20...].prefix { (0x30...0x39).contains($0) } : bytes[19..<19]
        guard let offset = Self.seconds(inOffset: bytes[fraction.endIndex...]) else { return nil }
        let part = Double(Int(digits: fraction.prefix(9)) ?? 0) / pow(10, Double(min(fraction.count, 9)))
        self = day.midnight + Double(hour * 3600 + minute * 60 + second - offset) + part
    }

    /// UTC to the microsecond, which is all that PostgreSQL keeps.
    package var iso8601: String {
        let day = Day(clock: self)
        let microseconds = min(Int((timeIntervalSince(day.midnight) * 1e6).rounded()), 86_399_999_999)
        let seconds = microseconds / 1_000_000
        return String(unsafeUninitializedCapacity: 27) { bytes in
            day.write(to: bytes)
            bytes[10] = UInt8(ascii: "T")
            bytes.write(seconds / 3600, in: 11..<13, then: ":")
            bytes.write(seconds / 60 % 60, in: 14..<16, then: ":")
            bytes.write(seconds % 60, in: 17..<19, then: ".")
            bytes.write(microseconds % 1_000_000, in: 20..<26, then: "Z")
            return 27
        }
    }

    private static func seconds(inOffset text: ArraySlice<UInt8>) -> Int? {
        guard let sign = text.first, text != [UInt8(ascii: "Z")] else { return 0 }
        let digits = ArraySlice(text.dropFirst().filter { $0 != UInt8(ascii: ":") })
        guard sign == UInt8(ascii: "+") || sign == UInt8(ascii: "-"), digits.count <= 4,
            let hours = Int(digits: digits.prefix(2)),
            let minutes = digits.count > 2 ? Int(digits: digits.dropFirst(2)) : 0
        else { return nil }
        return (sign == UInt8(ascii: "-") ? -1 : 1) * (hours * 3600 + minutes * 60)
    }
}

extension DecodingError {
    /// Where the input went wrong and how, as in `units.1.factor: expected Double`.
    package var explanation: String {
        func place(_ keys: [any CodingKey]) -> String {
            keys.isEmpty
                ? "top level" : keys.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
        }
        return switch self {
        case .keyNotFound(let key, let context): "\(place(context.codingPath + [key])): missing"
        case .valueNotFound(_, let context): "\(place(context.codingPath)): must not be null"
        case .typeMismatch(let type, let context): "\(place(context.codingPath)): expected \(type)"
        case .dataCorrupted(let context): "\(place(context.codingPath)): \(context.debugDescription)"
        @unknown default: "unreadable"
        }
    }
}

extension UnsafeMutableBufferPointer<UInt8> {
    /// Fills a stretch with a number's last digits, and puts a mark after it.
    func write(_ number: Int, in stretch: Range<Int>, then mark: Unicode.Scalar? = nil) {
        var rest = number.magnitude
        for index in stretch.reversed() { (self[index], rest) = (UInt8(0x30 + rest % 10), rest / 10) }
        if let mark { self[stretch.upperBound] = UInt8(ascii: mark) }
    }
}
