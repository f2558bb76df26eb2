import CExpat
import Foundation

/// Feeds Apple Health's XML to expat, after mending what iOS is known to get wrong.
///
/// Everything before the root is skipped. That drops the DTD, which some versions write wrongly, so no entity can be
/// declared and none is ever expanded.
final class XMLStream {
    /// An element's attributes, valid only during the call.
    struct Attributes {
        fileprivate let pairs: UnsafeMutablePointer<UnsafePointer<CChar>?>

        subscript(name: StaticString) -> UnsafePointer<CChar>? {
            var pair = pairs
            while let key = pair[0] {
                if name.matches(key) { return pair[1] }
                pair += 2
            }
            return nil
        }

        func text(_ name: StaticString) -> String? { self[name].map { String(cString: $0) } }
    }

    private let file: InputFile
    private let parser: XML_Parser? = XML_ParserCreate("UTF-8")
    private var start: (UnsafePointer<CChar>, Attributes) throws -> Void = { _, _ in }
    private var end: (UnsafePointer<CChar>) throws -> Void = { _ in }
    private var depth: Int = 0
    private var skippedLines: Int = 0
    private var failure: (any Error)?

    init(_ file: InputFile) { self.file = file }

    deinit { XML_ParserFree(parser) }

    var line: Int { Int(XML_GetCurrentLineNumber(parser)) + skippedLines }

    /// - Parameter isUnwanted: Given a record's type. Such a record may be dropped unparsed; see `TagFeed`.
    ///   It is called on another thread than `start` and `end`.
    func read(
        isUnwanted: @escaping (UnsafeBufferPointer<UInt8>) throws -> Bool,
        start: @escaping (UnsafePointer<CChar>, Attributes) throws -> Void,
        end: @escaping (UnsafePointer<CChar>) throws -> Void
    ) throws {
        (self.start, self.end) = (start, end)
        defer { (self.start, self.end) = ({ _, _ in }, { _ in }) }
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetElementHandler(
            parser,
            { context, name, pairs in
                XMLStream.step(context) { stream in
                    stream.depth += 1
                    guard stream.depth <= 32 else {
                        throw ImportError("\(stream.file.baseName) nests more than 32 levels deep.")
                    }
                    if let name, let pairs { try stream.start(name, Attributes(pairs: pairs)) }
                }
            },
            { context, name in
                XMLStream.step(context) { stream in
                    stream.depth -= 1
                    if let name { try stream.end(name) }
                }
            })
        let tags = try TagFeed(file, isUnwanted: isUnwanted)
        // An export is sorted by type, so long stretches cost only unpacking, and others mostly parsing.
        let batches = ReadAhead {
            let batch = try tags.next()
            return (batch, batch.bytes.count, batch.isLast)
        }
        // Reading reports its progress, which must be over before the caller goes on.
        defer { batches.stop() }
        var fed = 0
        while true {
            let batch = try batches.next()
            skippedLines = batch.skippedLines
            try parse(batch.bytes, isAtEnd: false)
            fed += batch.bytes.count
            guard batch.heldCount + fed - max(0, XML_GetCurrentByteIndex(parser)) <= 8 * ImportLimits.lineBytes else {
                throw ImportError("Line \(line) of \(file.baseName) is far longer than any in a real export.")
            }
            if batch.isLast { return try parse([], isAtEnd: true) }
        }
    }

    private func parse(_ bytes: [UInt8], isAtEnd: Bool) throws {
        let status = bytes.withUnsafeBytes {
            XML_Parse(parser, $0.assumingMemoryBound(to: CChar.self).baseAddress, Int32($0.count), isAtEnd ? 1 : 0)
        }
        guard status == XML_STATUS_OK else { throw failure ?? fault(isAtEnd: isAtEnd) }
    }

    private func fault(isAtEnd: Bool) -> ImportError {
        let reason = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) } ?? "bad XML"
        return .cutShort(
            file.baseName,
            isAtEnd ? "it ends at line \(line), before its data does" : "line \(line) is not valid XML (\(reason))")
    }

    private static func step(_ context: UnsafeMutableRawPointer?, _ body: (XMLStream) throws -> Void) {
        guard let stream = context.map({ Unmanaged<XMLStream>.fromOpaque($0).takeUnretainedValue() }),
            stream.failure == nil
        else { return }
        do { try body(stream) } catch {
            stream.failure = error
            XML_StopParser(stream.parser, 0)
        }
    }
}

extension StaticString {
    func matches(_ text: UnsafePointer<CChar>) -> Bool {
        let own = UnsafeRawPointer(utf8Start).assumingMemoryBound(to: CChar.self)
        return own.pointee == text.pointee && strcmp(own, text) == 0
    }
}

extension [UInt8] {
    func position(of bytes: [UInt8]) -> Int? {
        withUnsafeBytes { buffer in
            buffer.baseAddress.flatMap { base in
                find_bytes(base, count, bytes, bytes.count).map { UnsafeRawPointer($0) - base }
            }
        }
    }
}
