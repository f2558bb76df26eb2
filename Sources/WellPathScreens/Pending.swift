/// A load that runs beside the code that started it, and is cancelled once that lets go of it.
///
/// It stands in for `async let`, which `make lint` refuses: Swift 6.3's runtime can free such a task while it is still
/// finishing, and crash. See https://github.com/swiftlang/swift/pull/89883.
package final class Pending<Value: Sendable>: Sendable {
    private let task: Task<Value, any Error>

    package init(_ load: @escaping @Sendable () async throws -> Value) { task = Task(operation: load) }

    deinit { task.cancel() }

    package var value: Value {
        get async throws {
            try await withTaskCancellationHandler {
                try await task.value
            } onCancel: {
                task.cancel()
            }
        }
    }
}
