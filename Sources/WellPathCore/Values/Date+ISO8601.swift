import Foundation

extension Date {
    /// Reads `2026-03-01T08:00:00.25+01:00`. With no zone the time is UTC, which is what Supabase's Swift SDK means.
    package init?(iso8601 text: String) {
        let bytes = Array(text.utf8)
        guard bytes.count >= 19, let day = Day(bytes: bytes[..<10]), "Tt ".utf8.contains(bytes[10]),
            bytes[13] == UInt8(ascii: ":"),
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

extension UnsafeMutableBufferPointer<UInt8> {
    /// Fills a stretch with a number's last digits, and puts a mark after it.
    func write(_ number: Int, in stretch: Range<Int>, then mark: Unicode.Scalar? = nil) {
        var rest = number.magnitude
        for index in stretch.reversed() { (self[index], rest) = (UInt8(0x30 + rest % 10), rest / 10) }
        if let mark { self[stretch.upperBound] = UInt8(ascii: mark) }
    }
}
