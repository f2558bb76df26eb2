import CMicroHTTPD
import CWslay
import Foundation

/// A connection after its upgrade, framed by wslay. It carries text, and is closed if its peer falls behind or silent.
package final class WebSocket: @unchecked Sendable {
    private static let messageBytes: UInt64 = 64 << 10
    /// What may wait for a slow reader, beyond the kernel's own buffer.
    private static let backlogBytes: Int = 1 << 20
    private static let backlogMessages: Int = 200
    private static let stallSeconds: Double = 10
    /// Clients send a heartbeat every 25 seconds, and a browser's hidden tab once a minute.
    private static let silenceSeconds: Double = 90

    /// Ends when the socket closes.
    package let messages: AsyncStream<String>

    // All of these are touched only on `queue`.
    private let queue: DispatchQueue = DispatchQueue(label: "websocket")
    private let descriptor: Int32
    private let inbox: AsyncStream<String>.Continuation
    private var context: wslay_event_context_ptr?
    private var reader: (any DispatchSourceRead)?
    private var timer: (any DispatchSourceTimer)?
    /// What came along with the handshake.
    private var early: ArraySlice<UInt8>
    private var heardAt: Date = Date()
    private var isFlooded: Bool = false
    private var isRetrying: Bool = false

    /// - Parameter release: Gives the descriptor back, once nothing uses it.
    init(descriptor: Int32, early: [UInt8], release: @escaping @Sendable () -> Void) {
        (messages, inbox) = AsyncStream.makeStream(bufferingPolicy: .bufferingOldest(Self.backlogMessages))
        self.descriptor = descriptor
        self.early = early[...]
        // Without this, a small frame waits 40 ms for the acknowledgement of the one before.
        var isOn: Int32 = 1
        setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, socklen_t(MemoryLayout<Int32>.size))
        queue.async { [self] in start(release: release) }
    }

    package func send(_ text: String) {
        queue.async { [self] in
            guard let context else { return }
            Array(text.utf8).withUnsafeBufferPointer { bytes in
                var message = wslay_event_msg(
                    opcode: UInt8(WSLAY_TEXT_FRAME.rawValue), msg: bytes.baseAddress, msg_length: bytes.count)
                _ = wslay_event_queue_msg(context, &message)
            }
            flush()
        }
    }

    /// Waits while much is unsent, so that a burst does not outrun a reader who is keeping up. One who stalls is
    /// dropped.
    package func waitForRoom() async {
        let deadline = Date() + Self.stallSeconds
        while await unsentBytes() > Self.backlogBytes / 4, !Task.isCancelled {
            guard Date() < deadline else { return close() }
            try? await Task.sleep(for: .milliseconds(20))
        }
    }

    /// Says goodbye if that can be sent at once.
    package func close() {
        queue.async { [self] in
            guard let context else { return }
            wslay_event_queue_close(context, UInt16(WSLAY_CODE_GOING_AWAY.rawValue), nil, 0)
            wslay_event_send(context)
            finish()
        }
    }

    static func acceptance(of key: String) -> String {
        // RFC 6455 fixes this suffix.
        let text = Array((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").utf8)
        var digest = [UInt8](repeating: 0, count: Int(SHA_DIGEST_LENGTH))
        SHA1(text, text.count, &digest)
        return Data(digest).base64EncodedString()
    }

    private static func socket(_ pointer: UnsafeMutableRawPointer?) -> WebSocket? {
        pointer.map { Unmanaged<WebSocket>.fromOpaque($0).takeUnretainedValue() }
    }

    private func unsentBytes() async -> Int {
        await withCheckedContinuation { waiting in
            queue.async { [self] in waiting.resume(returning: context.map(wslay_event_get_queued_msg_length) ?? 0) }
        }
    }

    private func start(release: @escaping @Sendable () -> Void) {
        var callbacks = wslay_event_callbacks()
        callbacks.recv_callback = { _, buffer, size, _, pointer in
            WebSocket.socket(pointer)?.read(into: buffer, size: size) ?? -1
        }
        callbacks.send_callback = { _, bytes, count, _, pointer in
            WebSocket.socket(pointer)?.write(bytes, count: count) ?? -1
        }
        callbacks.on_msg_recv_callback = { _, message, pointer in
            if let message { WebSocket.socket(pointer)?.take(message.pointee) }
        }
        guard wslay_event_context_server_init(&context, &callbacks, Unmanaged.passUnretained(self).toOpaque()) == 0
        else {
            inbox.finish()
            return release()
        }
        wslay_event_config_set_max_recv_msg_length(context, Self.messageBytes)
        // The handlers keep this object alive until `finish` cancels them.
        let reader = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: queue)
        let timer = DispatchSource.makeTimerSource(queue: queue)
        reader.setEventHandler { self.receive() }
        reader.setCancelHandler(handler: release)
        timer.setEventHandler { if -self.heardAt.timeIntervalSinceNow > Self.silenceSeconds { self.close() } }
        timer.schedule(deadline: .now() + 10, repeating: 10)
        self.reader = reader
        self.timer = timer
        reader.activate()
        timer.activate()
        if !early.isEmpty { receive() }
    }

    private func receive() {
        guard let context else { return }
        guard wslay_event_recv(context) == 0, !isFlooded else { return finish() }
        flush()
        // It stops reading after a close, or a fault that it has just answered with one.
        if self.context != nil, wslay_event_want_read(context) == 0 { finish() }
    }

    private func flush() {
        guard let context else { return }
        guard wslay_event_send(context) == 0, wslay_event_get_queued_msg_length(context) <= Self.backlogBytes else {
            return finish()
        }
        guard wslay_event_want_write(context) != 0, !isRetrying else { return }
        isRetrying = true
        queue.asyncAfter(deadline: .now() + .milliseconds(50)) { [self] in
            isRetrying = false
            flush()
        }
    }

    private func finish() {
        wslay_event_context_free(context)
        reader?.cancel()
        timer?.cancel()
        context = nil
        reader = nil
        timer = nil
        inbox.finish()
    }

    private func take(_ message: wslay_event_on_msg_recv_arg) {
        heardAt = Date()
        // Each ping queues an answer, which may be empty and so add no bytes.
        isFlooded = isFlooded || wslay_event_get_queued_msg_count(context) > 10 * Self.backlogMessages
        guard message.opcode == WSLAY_TEXT_FRAME.rawValue else { return }
        let text = String(decoding: UnsafeBufferPointer(start: message.msg, count: message.msg_length), as: UTF8.self)
        if case .dropped = inbox.yield(text) { isFlooded = true }
    }

    private func read(into buffer: UnsafeMutablePointer<UInt8>?, size: Int) -> Int {
        guard let buffer, !isFlooded else { return failed(isFatal: true) }
        if !early.isEmpty {
            let part = Array(early.prefix(size))
            buffer.update(from: part, count: part.count)
            early.removeFirst(part.count)
            return part.count
        }
        let count = recv(descriptor, buffer, size, Int32(MSG_DONTWAIT))
        return count > 0 ? count : failed(isFatal: count == 0 || ![EAGAIN, EINTR].contains(errno))
    }

    private func write(_ bytes: UnsafePointer<UInt8>?, count: Int) -> Int {
        let sent = Foundation.send(descriptor, bytes, count, Int32(MSG_DONTWAIT))
        return sent >= 0 ? sent : failed(isFatal: ![EAGAIN, EINTR].contains(errno))
    }

    private func failed(isFatal: Bool) -> Int {
        wslay_event_set_error(context, (isFatal ? WSLAY_ERR_CALLBACK_FAILURE : WSLAY_ERR_WOULDBLOCK).rawValue)
        return -1
    }
}
