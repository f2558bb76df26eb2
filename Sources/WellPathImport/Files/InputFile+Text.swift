import Foundation

extension InputFile {
    /// Enough to tell what it is.
    func start() throws -> String { String(decoding: try openText()().prefix(1 << 16), as: UTF8.self) }

    func allText() throws -> [UInt8] {
        let next = try openText()
        var bytes: [UInt8] = []
        while case let chunk = try next(), !chunk.isEmpty { bytes += chunk }
        return bytes
    }

    /// The file without its byte order mark, and in UTF-8 if it was in UTF-16.
    /// Other encodings are left to `String(lenient:)`.
    func openText() throws -> ByteStream {
        let next = try open()
        var pending: [UInt8]? = try next()
        let start = Array(pending?.prefix(200) ?? [])
        func zeros(from offset: Int) -> Int { stride(from: offset, to: start.count, by: 2).count { start[$0] == 0 } }
        let isLittle = start.starts(with: [0xFF, 0xFE]) || (zeros(from: 1) > start.count / 3 && zeros(from: 0) == 0)
        let isBig = start.starts(with: [0xFE, 0xFF]) || (zeros(from: 0) > start.count / 3 && zeros(from: 1) == 0)
        let marks: [[UInt8]] = [[0xEF, 0xBB, 0xBF], [0xFF, 0xFE], [0xFE, 0xFF]]
        let mark = marks.first { start.starts(with: $0) }
        pending?.removeFirst(mark?.count ?? 0)
        let bytes: ByteStream = {
            defer { pending = nil }
            return try pending ?? next()
        }
        guard isLittle || isBig else { return bytes }
        var held: [UInt8] = []
        return {
            let chunk = try bytes()
            held += chunk
            var units = stride(from: 0, to: held.count - 1, by: 2).map {
                UInt16(held[isBig ? $0 : $0 + 1]) << 8 | UInt16(held[isBig ? $0 + 1 : $0])
            }
            // Half of a surrogate pair waits for the other.
            if !chunk.isEmpty, units.count > 1, units.last.map(UTF16.isLeadSurrogate) == true { units.removeLast() }
            held.removeFirst(units.count * 2)
            return Array(String(decoding: units, as: UTF16.self).utf8)
        }
    }
}
