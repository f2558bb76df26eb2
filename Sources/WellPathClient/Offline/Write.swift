import Foundation

/// A change that the server has not yet taken.
public struct Write: Codable, Identifiable, Sendable {
    /// The server applies it once under this id, however often it is sent.
    public let id: UUID
    /// What the person would call it.
    public let title: String
    public let madeAt: Date
    /// Why the server will not take it. `nil` while it is only waiting.
    public internal(set) var refusal: String?

    /// Its place in the order of sending.
    let position: Int
    let action: String
    let arguments: Data
    /// Where its picture goes, if it has one.
    var picturePath: String?
    /// How often the server has failed on it.
    var failures: Int = 0

    /// An entry for "now" is told how long it has waited, so that it keeps the time at which it was made.
    func call(at now: Date) throws -> Call {
        var arguments = arguments
        if action == LogEntry.name {
            var entry = try JSONDecoder.wellPath.decode(LogEntry.self, from: arguments)
            entry.secondsAgo = (entry.secondsAgo ?? 0) + max(0, now.timeIntervalSince(madeAt))
            arguments = try JSONEncoder.wellPath.encode(entry)
        }
        var call = Call.action(action, arguments: arguments)
        call.idempotencyKey = id
        return call
    }
}
