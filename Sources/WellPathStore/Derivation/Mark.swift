/// A change to a fact, which the derived rows do not yet reflect.
struct Mark: Decodable {
    let subject: String
    /// `nil` for every day.
    let day: Day?
}
