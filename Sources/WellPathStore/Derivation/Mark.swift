/// A change to a fact, which the derived rows do not yet reflect.
struct Mark: Decodable {
    /// The kinds of fact that refresh tells apart. Keep in step with the triggers in `marks.sql`.
    enum Kind {
        static let food: String = "food"
        static let workouts: String = "workouts"
        static let completeDays: String = "complete days"
        static let ownAnswers: String = "own answers"
        static let profile: String = "profile"
    }

    let subject: String
    /// `nil` for every day.
    let day: Day?

    var isOfBirthDateOrSex: Bool { subject == Kind.profile && day == nil }
}
