import Synchronization

/// Remembers values that can always be worked out again. Once it is full, a new one pushes out another.
package final class Memo<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    private let limit: Int
    private let values: Mutex<[Key: Value]> = Mutex([:])

    package init(limit: Int) { self.limit = limit }

    package subscript(key: Key) -> Value? { values.withLock { $0[key] } }

    package func keep(_ value: Value, for key: Key) {
        values.withLock { values in
            if values.count >= limit, let evicted = values.keys.randomElement() { values[evicted] = nil }
            values[key] = value
        }
    }
}
