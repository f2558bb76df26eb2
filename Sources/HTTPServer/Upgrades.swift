import CMicroHTTPD
import Foundation
import Synchronization

/// A server's open WebSockets.
final class Upgrades: Sendable {
    /// About half of what libmicrohttpd allows in all, so that sockets never crowd out requests.
    private static let limit: Int = 500

    private let state: Mutex<(open: [UUID: WebSocket], isClosed: Bool)> = Mutex(([:], false))

    var isFull: Bool { state.withLock { $0.open.count >= Self.limit } }

    func adopt(
        _ descriptor: Int32, early: [UInt8], handle: OpaquePointer?, running body: @escaping Response.Conversation
    ) {
        nonisolated(unsafe) let handle = handle
        let id = UUID()
        let socket = state.withLock { state in
            let socket = WebSocket(descriptor: descriptor, early: early) { [self] in
                mhd_close_upgraded(handle)
                self.state.withLock { $0.open[id] = nil }
            }
            state.open[id] = socket
            if state.isClosed { socket.close() }
            return socket
        }
        Task {
            await body(socket)
            socket.close()
        }
    }

    /// The library must not be stopped while any is open.
    func closeAll() async {
        state.withLock { state in
            state.isClosed = true
            for socket in state.open.values { socket.close() }
        }
        while state.withLock({ !$0.open.isEmpty }) { try? await Task.sleep(for: .milliseconds(10)) }
    }
}

extension Response {
    package typealias Conversation = @Sendable (WebSocket) async -> Void

    /// Accepts a WebSocket, which is closed when `conversation` returns.
    package init(upgrading request: Request, to conversation: @escaping Conversation) {
        guard request.method == "GET", request.headers["upgrade"]?.lowercased() == "websocket",
            request.headers["sec-websocket-version"] == "13", let key = request.headers["sec-websocket-key"]
        else {
            self = Response(status: 426, type: "text/plain", text: "This address takes a WebSocket, version 13.")
                .with("Sec-WebSocket-Version", "13")
            return
        }
        self = Response(status: 101).with("Upgrade", "websocket")
            .with("Sec-WebSocket-Accept", WebSocket.acceptance(of: key))
        self.conversation = conversation
    }
}
