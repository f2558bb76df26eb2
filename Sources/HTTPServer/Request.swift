import Foundation

package struct Request: Sendable {
    package enum BodyFault: Sendable {
        case tooLarge, malformed, noRoom
    }

    package let method: String
    /// As sent, still percent-encoded.
    package var path: String { didSet { segments = Self.segments(of: path) } }
    /// The path, split and decoded.
    package private(set) var segments: [String]
    package let queryString: String
    /// By lower-case name.
    package let headers: [String: String]
    /// At first the other end of the socket, which may be a proxy.
    package var clientAddress: String
    package var body: Data = Data()
    /// Set when the body has been thrown away.
    package var bodyFault: BodyFault?
    /// For a request taken as an upload.
    package var upload: Upload?
    var multipartFields: Parameters?

    init(method: String, target: String, headers: [String: String], clientAddress: String) {
        let mark = target.utf8.firstIndex(of: UInt8(ascii: "?")) ?? target.endIndex
        (self.method, self.headers, self.clientAddress) = (method, headers, clientAddress)
        let path = String(Substring(target.utf8[..<mark]))
        (self.path, segments) = (path, Self.segments(of: path))
        queryString = String(Substring(target.utf8[mark...].dropFirst()))
    }

    package var query: Parameters { Parameters(encoded: Array(queryString.utf8)) }
    package var form: Parameters { multipartFields ?? Parameters(encoded: Array(body)) }

    package func cookie(_ name: String) -> String? {
        headers["cookie"]?.split(separator: ";").lazy.map { $0.drop { $0 == " " } }.first { $0.hasPrefix(name + "=") }
            .map { String($0.dropFirst(name.count + 1)) }
    }

    private static func segments(of path: String) -> [String] {
        Array(path.utf8).split(separator: UInt8(ascii: "/")).map { Parameters.decode($0, plusIsSpace: false) }
    }
}

/// The pairs of a query string or a form, in order. Names may repeat.
package struct Parameters: Sendable {
    package let pairs: [(name: String, value: String)]

    package init(_ pairs: [(name: String, value: String)]) { self.pairs = pairs }

    init(encoded bytes: [UInt8]) {
        pairs = bytes.split(separator: UInt8(ascii: "&")).map { pair in
            let name = pair.prefix { $0 != UInt8(ascii: "=") }
            return (
                Self.decode(name, plusIsSpace: true), Self.decode(pair.dropFirst(name.count + 1), plusIsSpace: true)
            )
        }
    }

    package subscript(name: String) -> String? { pairs.first { $0.name == name }?.value }

    package var encoded: String {
        pairs.map { "\($0.name.percentEncoded)=\($0.value.percentEncoded)" }.joined(separator: "&")
    }

    /// A stray `%` stands for itself, and bytes that are not UTF-8 become the replacement character.
    static func decode(_ encoded: ArraySlice<UInt8>, plusIsSpace: Bool) -> String {
        guard encoded.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }) else {
            return String(decoding: encoded, as: UTF8.self)
        }
        var (bytes, rest): ([UInt8], ArraySlice<UInt8>) = ([], encoded)
        while let byte = rest.popFirst() {
            let digits =
                byte == UInt8(ascii: "%")
                ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
            if digits.count == 2 {
                bytes.append(UInt8(digits[0] * 16 + digits[1]))
                rest.removeFirst(2)
            } else {
                bytes.append(plusIsSpace && byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
            }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension String {
    /// This address with one more query parameter.
    package func adding(_ name: String, _ value: String) -> String {
        "\(self)\(contains("?") ? "&" : "?")\(name)=\(value.percentEncoded)"
    }

    /// Safe as one segment of a path, or as one name or value of a query.
    package var percentEncoded: String {
        let unreserved = CharacterSet(
            charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
        return addingPercentEncoding(withAllowedCharacters: unreserved) ?? ""
    }
}
