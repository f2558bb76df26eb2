import Foundation
import Synchronization
import Testing
import WellPathClient

/// The real transport, through a proxy that does to each request what `fault` says.
final class Network: Transport {
    enum Fault: String { case requestLost, answerLost, badGateway, hotelLogin, serverError }

    struct Request {
        let url: URL
        let body: String

        func mentions(_ text: String) -> Bool { url.absoluteString.contains(text) || body.contains(text) }
    }

    private struct State {
        var fault: @Sendable (Request) -> Fault? = { _ in nil }
        var holds: @Sendable (Request) -> Bool = { _ in false }
        var held = 0
        var round = 0
        var requests: [Request] = []
    }

    private let state = Mutex(State())
    private let real = URLSessionTransport()

    func fail(_ fault: Fault, where matches: @escaping @Sendable (Request) -> Bool = { _ in true }) {
        fail { matches($0) ? fault : nil }
    }

    func fail(by rule: @escaping @Sendable (Request) -> Fault?) { state.withLock { $0.fault = rule } }
    func mend() { fail { _ in nil } }

    /// The server answers the next such request at once, but its answer does not arrive until `release`.
    func holdAnswer(to matches: @escaping @Sendable (Request) -> Bool) { state.withLock { $0.holds = matches } }
    var isHolding: Bool { state.withLock { $0.held > 0 } }
    func release() { state.withLock { ($0.held, $0.round) = (0, $0.round + 1) } }

    /// The requests since the last call.
    @discardableResult
    func takeRequests() -> [Request] { state.withLock { exchange(&$0.requests, with: []) } }

    func send(_ method: String, to url: URL, headers: [String: String], body: Data?) async throws -> (
        status: Int, body: Data
    ) {
        let request = Request(url: url, body: String(decoding: body ?? Data(), as: UTF8.self))
        var headers = headers
        let (isHeld, round) = state.withLock { state in
            state.requests.append(request)
            headers["X-Fault"] = state.fault(request)?.rawValue
            guard state.holds(request) else { return (false, 0) }
            state.holds = { _ in false }
            return (true, state.round)
        }
        let answer = try await real.send(method, to: url, headers: headers, body: body)
        if isHeld {
            state.withLock { $0.held += 1 }
            try await eventually { state.withLock { $0.round > round } }
        }
        return answer
    }
}
