public enum Meal: String, Codable, CaseIterable, Sendable {
    case breakfast, lunch, dinner, snack

    /// Minutes after midnight, for food of which only the day and the meal are known. Our choice.
    package var usualTime: Double {
        switch self {
        case .breakfast: 8 * 60
        case .lunch: 12.5 * 60
        case .dinner: 19 * 60
        case .snack: 15.5 * 60
        }
    }

    /// The meal that someone logging at this time of day most likely means.
    package init(nearest time: Double) {
        self =
            (240..<660).contains(time)
            ? .breakfast : (660..<900).contains(time) ? .lunch : (1050..<1290).contains(time) ? .dinner : .snack
    }
}
