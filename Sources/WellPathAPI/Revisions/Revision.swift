/// What replaces a stored record, and can be merged with other changes to that record. It is nearly always an action.
package protocol Revisable: Codable, Sendable {
    /// Names each part of the record that can be changed without regard to the others.
    static func mergeParts(_ merge: inout Merge<Self>)
}

/// An action together with the record as its sender last saw it.
///
/// The server applies only the parts in which the two differ, and refuses if one of those has been changed since.
/// So an edit can wait in an outbox for a day without undoing what was done elsewhere in that time.
/// It is sent under the action's own name, as the action's arguments with `previous` and `overwrites` added.
package struct Revision<Change: Revisable>: Codable, Sendable {
    private enum CodingKeys: String, CodingKey { case previous, overwrites }

    package let action: Change
    /// `nil` for a new record. The action is then applied whole.
    package let previous: Change?
    /// Whether a part that was changed on both sides takes the action's value, where it would otherwise be refused.
    package private(set) var overwrites: Bool = false

    package init(_ action: Change, previous: Change?) {
        self.action = action
        self.previous = previous
    }

    package init(of previous: Change, _ edit: (inout Change) -> Void) {
        var action = previous
        edit(&action)
        self.init(action, previous: previous)
    }

    package init(from decoder: any Decoder) throws {
        action = try Change(from: decoder)
        let container = try decoder.container(keyedBy: CodingKeys.self)
        previous = try container.decodeIfPresent(Change.self, forKey: .previous)
        overwrites = try container.decodeIfPresent(Bool.self, forKey: .overwrites) ?? false
    }

    package func encode(to encoder: any Encoder) throws {
        try action.encode(to: encoder)
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encodeIfPresent(previous, forKey: .previous)
        if overwrites { try container.encode(true, forKey: .overwrites) }
    }

    /// The record as it is stored now, with this revision's changes made to it.
    package func applied(to stored: Change) throws(BackendError) -> Change {
        guard let previous else { return action }
        var merge = Merge(previous: previous, edited: action, result: stored)
        Change.mergeParts(&merge)
        guard merge.conflicts.isEmpty || overwrites else {
            throw BackendError(
                409, BackendError.conflictCode,
                "Some of what you changed was also changed elsewhere: \(merge.conflicts.joined(separator: ", ")).")
        }
        return merge.result
    }
}

extension Revision: Action where Change: Action {
    package static var name: String { Change.name }
}

extension BackendError {
    /// The code with which a `Revision` is refused when both sides changed the same part.
    package static let conflictCode: String = "edit_conflict"
}
