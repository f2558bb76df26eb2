import Foundation
import WellPathCore

/// An entry as a person makes it, by their own clock.
public struct EntryDraft: Codable, Equatable, Sendable {
    public var fieldId: String
    /// A count defaults to 1, and a sleep is measured by its times.
    public var fieldValue: Double?
    public var unit: String?
    /// Local clock times, labelled UTC. With no start, the entry is for now.
    public var localTime: Date?
    public var localEndTime: Date?
    public var details: [String: EntryDetail]?
    public var notes: String?

    public init(fieldId: String, fieldValue: Double? = nil, unit: String? = nil) {
        self.fieldId = fieldId
        self.fieldValue = fieldValue
        self.unit = unit
    }
}

/// The client makes the id, so that a double tap or a retry records once.
public struct LogEntry: Action {
    public static let name: String = "log_entry"

    public var id: UUID
    public var entry: EntryDraft
    /// For an entry with no time that had to wait: how long ago it was made. It holds even if the sender's clock is wrong.
    public var secondsAgo: Double?

    public init(id: UUID, entry: EntryDraft) {
        self.id = id
        self.entry = entry
    }
}

public struct UpdateEntry: Action {
    public static let name: String = "update_entry"

    public var id: UUID
    public var entry: EntryDraft

    public init(id: UUID, entry: EntryDraft) {
        self.id = id
        self.entry = entry
    }
}

/// `RestoreEntry` undoes it, for an hour.
public struct DeleteEntry: Action {
    public static let name: String = "delete_entry"

    public var id: UUID

    public init(id: UUID) { self.id = id }
}

/// Removes a deleted record for good, without waiting for its 30 days to pass.
public struct EraseEntry: Action {
    public static let name: String = "erase_entry"

    public var id: UUID

    public init(id: UUID) { self.id = id }
}

/// Brings back a record of any kind that was deleted in the last 30 days.
public struct RestoreEntry: Action {
    public static let name: String = "restore_entry"

    public var id: UUID

    public init(id: UUID) { self.id = id }
}

public struct SaveTrackerSettings: Action {
    public static let name: String = "save_tracker_settings"

    public var settings: TrackerSettings

    public init(settings: TrackerSettings) { self.settings = settings }
}

/// Says whether all of a day's food has been logged.
public struct MarkDay: Action {
    public static let name: String = "mark_day"

    public var day: Day
    public var isComplete: Bool

    public init(day: Day, isComplete: Bool) {
        self.day = day
        self.isComplete = isComplete
    }
}

/// Sets what Today shows, and in which order. An item is a tracker's key, `CALORIES` for food, `WORKOUTS`, or `marker:`
/// and a marker's key. An item in neither list stays as it is.
public struct ArrangeToday: Action {
    public static let name: String = "arrange_today"

    public var pinned: [String]
    public var unpinned: [String]

    public init(pinned: [String], unpinned: [String] = []) {
        self.pinned = pinned
        self.unpinned = unpinned
    }
}

/// Adds a tracker of the person's own, or renames the one with its id.
public struct SaveTracker: Action {
    public static let name: String = "save_tracker"

    public var tracker: OwnTracker

    public init(tracker: OwnTracker) { self.tracker = tracker }
}

/// Removes a tracker of the person's own, with all of its entries. `RestoreEntry` with its id brings them back.
public struct DeleteTracker: Action {
    public static let name: String = "delete_tracker"

    public var id: UUID

    public init(id: UUID) { self.id = id }
}
