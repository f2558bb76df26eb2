/// Where a chosen food goes.
enum FoodDestination {
    case diary(Day, Meal)
    case recipe(OwnFood)

    /// Its search page.
    var path: String {
        switch self {
        case .diary(let day, let meal): day.diaryPath(meal)
        case .recipe(let recipe): "\(recipe.path)/add"
        }
    }

    var name: String {
        switch self {
        case .diary(_, let meal): meal.title.lowercased()
        case .recipe(let recipe): recipe.name
        }
    }

    var meal: Meal? { if case .diary(_, let meal) = self { meal } else { nil } }
}
