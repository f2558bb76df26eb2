/// A page of trackers.
package struct Screen: Codable, Sendable {
    /// A tracker on a screen. With a section, that section's chart leads.
    package struct Placement: Codable, Sendable {
        package let tracker: String
        package let section: String?
    }

    package enum Panel: String, Codable, Sendable {
        case screenings, medications
    }

    package let id: String
    package let name: String
    package let pillar: String
    package let order: Int
    package let summary: String
    @EmptyIfAbsent var shows: [Placement]
    /// Keys of the markers whose readings it shows.
    @EmptyIfAbsent package var markers: [String]
    package let panel: Panel?
    /// For a screen with no tracker of its own.
    package let about: Tracker.About?
}

/// One file of `Catalog/screens`.
package struct ScreenDefinition: Codable, Sendable {
    package let screen: Screen
    @EmptyIfAbsent package var trackers: [Tracker]

    package var about: Tracker.About? { screen.about ?? trackers.first?.about }

    /// Its own trackers and the borrowed ones, each once. The first is the primary chart.
    package var placements: [Screen.Placement] {
        let own = trackers.map { tracker in
            screen.shows.first { $0.tracker == tracker.key } ?? Screen.Placement(tracker: tracker.key, section: nil)
        }
        return own + screen.shows.filter { shown in !trackers.contains { $0.key == shown.tracker } }
    }
}
