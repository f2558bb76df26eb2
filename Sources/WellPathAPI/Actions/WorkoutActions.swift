import Foundation

/// Adds a typed workout, or replaces the one with its id.
public struct SaveWorkout: Action {
    public static let name: String = "save_workout"

    public var id: UUID
    public var name: String
    /// One of Strava's sport types, such as `Run`.
    public var type: String
    /// What the person's clock showed at the start, labelled UTC.
    public var localTime: Date
    /// In seconds, metres, kcal and beats a minute.
    public var duration: Int
    public var distance: Double?
    public var calories: Int?
    public var averageHeartrate: Double?

    public init(id: UUID, name: String, type: String, localTime: Date, duration: Int) {
        self.id = id
        self.name = name
        self.type = type
        self.localTime = localTime
        self.duration = duration
    }
}

/// `RestoreEntry` undoes it, for an hour.
public struct DeleteWorkout: Action {
    public static let name: String = "delete_workout"

    public var id: UUID

    public init(id: UUID) { self.id = id }
}

/// Asks for a sync soon. `strava_connections` shows how it went.
public struct SyncStrava: Action {
    public static let name: String = "sync_strava"

    public init() {}
}

/// Withdraws our access, and deletes every workout that came through Strava's API.
public struct DisconnectStrava: Action {
    public static let name: String = "disconnect_strava"

    public init() {}
}
