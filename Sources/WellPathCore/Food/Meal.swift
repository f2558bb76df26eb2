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
    /// - Parameter time: In minutes after midnight.
    package init(nearest time: Double) {
        switch time / 60 {
        case 4..<11: self = .breakfast
        case 11..<15: self = .lunch
        case 17.5..<21.5: self = .dinner
        default: self = .snack
        }
    }
}
