import Foundation
import Synchronization
import Testing
import WellPathClient

/// As much of RFC 6455 as it takes to talk to the test server, over a blocking socket.
final class PlainSockets: SocketTransport {
    let opened = Mutex<[PlainSocket]>([])

    var count: Int { opened.withLock { $0.count } }
    var newest: PlainSocket? { opened.withLock { $0.last } }

    func connect(to url: URL) async throws -> any Socket {
        let port = try #require(URL(string: given("SERVER"))?.port)
        let socket = try await blocking { try PlainSocket(port: port, target: url.path() + "?" + (url.query() ?? "")) }
        opened.withLock { $0.append(socket) }
        return socket
    }
}

final class PlainSocket: Socket {
    struct Closed: Error {}

    /// While set, what arrives is lost, as on a connection that has died without a word.
    let isDeaf = Atomic(false)
    let received = Mutex<[String]>([])
    private let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)

    init(port: Int, target: String) throws {
        var address = sockaddr_in()
        (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), UInt16(port).bigEndian)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        let status = withUnsafeBytes(of: address) {
            Glibc.connect(descriptor, $0.bindMemory(to: sockaddr.self).baseAddress, socklen_t($0.count))
        }
        guard status == 0 else { throw Closed() }
        let request = [
            "GET \(target) HTTP/1.1", "Host: 127.0.0.1", "Connection: Upgrade", "Upgrade: websocket",
            "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: \(Data(count: 16).base64EncodedString())", "", "",
        ]
        try write(Array(request.joined(separator: "\r\n").utf8))
        var head: [UInt8] = []
        while head.suffix(4) != [13, 10, 13, 10] { head += try read(1) }
        guard head.starts(with: "HTTP/1.1 101".utf8) else { throw Closed() }
    }

    deinit { Glibc.close(descriptor) }

    func close() { shutdown(descriptor, Int32(SHUT_RDWR)) }

    func hasHeard(_ text: String) -> Bool { received.withLock { $0.contains { $0.contains(text) } } }

    /// Its mask is zero, which leaves the text as it is.
    func send(_ text: String) throws {
        let count = text.utf8.count
        let length: [UInt8] = count < 126 ? [0x80 | UInt8(count)] : [0x80 | 126, UInt8(count >> 8), UInt8(count & 255)]
        try write([0x81] + length + [0, 0, 0, 0] + text.utf8)
    }

    func receive() async throws -> String {
        try await blocking { [self] in
            while true {
                let head = try read(2)
                let wide = try read([126: 2, 127: 8][head[1]] ?? 0)
                let payload = try read(wide.isEmpty ? Int(head[1]) : wide.reduce(0) { $0 << 8 | Int($1) })
                if head[0] == 0x88 { throw Closed() }
                guard head[0] == 0x81, !isDeaf.load(ordering: .relaxed) else { continue }
                let text = String(decoding: payload, as: UTF8.self)
                received.withLock { $0.append(text) }
                return text
            }
        }
    }

    private func write(_ bytes: [UInt8]) throws {
        guard Glibc.send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count else { throw Closed() }
    }

    private func read(_ count: Int) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        guard count == 0 || recv(descriptor, &bytes, count, Int32(MSG_WAITALL)) == count else { throw Closed() }
        return bytes
    }
}

private func blocking<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        Thread.detachNewThread { continuation.resume(with: Result(catching: work)) }
    }
}
