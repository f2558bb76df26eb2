import Foundation

/// A fixed number of connections, each with a thread of its own, so that blocking calls never hold up Swift's
/// executors.
package final class Pool: @unchecked Sendable {
    private typealias Job = @Sendable (Result<Connection, any Error>) -> Void

    /// How long work may wait for a connection before it is refused.
    private static let patience: Duration = .seconds(10)

    /// Opens a connection like those of the pool, and outside it.
    package let connect: @Sendable () throws -> Connection
    package let size: Int
    private let running: DispatchGroup = DispatchGroup()
    private let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource()
    /// Guards `queue`, `idleCount` and `isClosed`.
    private let condition: NSCondition = NSCondition()
    private var queue: [(job: Job, since: ContinuousClock.Instant)] = []
    private var idleCount: Int = 0
    private var isClosed: Bool = false

    /// Connections open on first use, and again after they break.
    package init(size: Int, connect: @escaping @Sendable () throws -> Connection) {
        self.size = size
        self.connect = connect
        for _ in 0..<size {
            running.enter()
            Thread.detachNewThread { [self] in
                work()
                running.leave()
            }
        }
        timer.setEventHandler { [weak self] in self?.refuseOverdueWork() }
        timer.schedule(deadline: .now(), repeating: .milliseconds(500))
        timer.resume()
    }

    package var load: (busy: Int, waiting: Int) { condition.withLock { (size - idleCount, queue.count) } }

    /// Runs `body` on a connection's own thread.
    @discardableResult
    package func use<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            let job: Job = { connection in continuation.resume(with: Result { try body(connection.get()) }) }
            let isTaken = condition.withLock {
                if !isClosed { queue.append((job, .now)) }
                return !isClosed
            }
            guard isTaken else {
                return job(
                    .failure(PostgresError(code: PostgresError.shuttingDown, message: "The server is stopping.")))
            }
            // Outside the lock, so that the thread does not wake only to wait for it.
            condition.signal()
        }
    }

    /// Finishes the queued work and closes every connection.
    package func close() {
        condition.withLock {
            isClosed = true
            condition.broadcast()
        }
        running.wait()
        timer.cancel()
    }

    private func work() {
        var connection: Connection?
        while let job = nextJob() {
            job(
                Result {
                    if let connection, connection.isUsable { return connection }
                    connection = nil
                    let fresh = try connect()
                    connection = fresh
                    return fresh
                })
        }
    }

    private func nextJob() -> Job? {
        condition.withLock {
            idleCount += 1
            defer { idleCount -= 1 }
            while queue.isEmpty, !isClosed { condition.wait() }
            return queue.isEmpty ? nil : queue.removeFirst().job
        }
    }

    /// The connections' own threads cannot do this, since it is needed when all of them are stuck.
    private func refuseOverdueWork() {
        let overdue = condition.withLock {
            let overdue = Array(queue.prefix { $0.since.duration(to: .now) > Self.patience })
            queue.removeFirst(overdue.count)
            return overdue
        }
        for (job, _) in overdue {
            job(.failure(PostgresError(code: PostgresError.tooBusy, message: "No connection came free.")))
        }
    }
}
