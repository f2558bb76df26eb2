import CMicroHTTPD
import Foundation
import Synchronization

/// Cuts off clients that are too slow to send a request. The library's own timeout starts afresh with every byte.
final class Deadlines: Sendable {
    private static let explanation: String = "The request took too long to arrive. Nothing was saved."
    private static let refusal: String = [
        "HTTP/1.1 408 Request Timeout", "Connection: close", "Content-Type: text/plain",
        "Content-Length: \(explanation.utf8.count)", "", explanation,
    ].joined(separator: "\r\n")

    private let allowance: Duration
    /// By socket. One is taken out before the library closes it, so a reused number is never hit.
    private let awaited: Mutex<[Int32: ContinuousClock.Instant]> = Mutex([:])

    init(seconds: Int) { allowance = .seconds(seconds) }

    func begin(on connection: OpaquePointer?) { awaited.withLock { $0[mhd_socket(connection)] = .now + allowance } }

    func end(on connection: OpaquePointer?) { awaited.withLock { $0[mhd_socket(connection)] = nil } }

    /// Runs until the task is cancelled.
    func enforce() async {
        while (try? await Task.sleep(for: .milliseconds(500))) != nil {
            awaited.withLock { awaited in
                for (socket, deadline) in awaited where deadline < .now {
                    send(socket, Self.refusal, Self.refusal.utf8.count, Int32(MSG_DONTWAIT | MSG_NOSIGNAL))
                    shutdown(socket, Int32(SHUT_RDWR))
                    awaited[socket] = nil
                }
            }
        }
    }
}
