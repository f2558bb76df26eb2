import Foundation
@_exported import WellPathScreens

/// How to read one thing that an app shows.
public struct Load<Value: Sendable>: Sendable {
    /// Names what is read, with everything that it depends on. The cache keeps one copy to a key.
    public let key: String
    let read: @Sendable (Reader) async throws -> Value

    /// - Parameter read: Runs against the cache and then against the server, so it must only read.
    public init(_ key: String, read: @escaping @Sendable (any Backend) async throws -> Value) {
        (self.key, self.read) = (key, { try await read($0.backend) })
    }
}

/// What a load reads from: the server, or a tape.
struct Reader: Sendable {
    let backend: any Backend
    let context: @Sendable () async throws -> PatientContext
}

/// A screen's state, with the person whom it was read for.
package struct Shown<Screen: Sendable>: Sendable {
    package let screen: Screen
    package let context: PatientContext
}

extension Load {
    init<Screen>(screen key: Any..., read: @escaping @Sendable (PatientContext) async throws -> Screen)
    where Value == Shown<Screen> {
        self.key = (["screen"] + key.map { "\($0)" }).joined(separator: "\n")
        self.read = { reader in
            let context = try await reader.context()
            return Shown(screen: try await read(context), context: context)
        }
    }
}

extension PatientContext {
    /// Whether this came from an earlier day's cache, so that its "today" is not today.
    package var isOutdated: Bool { day(of: Date()) != today }
}
