/// The pages under `/food`, which is the diary, and `/foods`, which are a person's own.
struct FoodRoutes {
    let visit: Visit

    private var context: PatientContext { visit.context }

    func diary(_ path: [String]) async throws -> Response {
        guard let first = path.first else { return try await DiaryPage(visit: visit, day: context.today).show() }
        if path == ["goals"] { return try await FoodGoalsPage(visit: visit).show() }
        if first == "log", path.count == 2 || path.dropFirst(2) == ["figures"] {
            let page = FoodLogPage(visit: visit, log: try await context.foodLog(path[1]))
            return try await path.count == 2 ? page.amount() : page.figures()
        }
        // Food logged further east can be dated tomorrow.
        guard let day = Day(first), day.components.year > 1900, day <= context.today.advanced(by: 2) else {
            throw NotFound()
        }
        guard path.count > 1 else { return try await DiaryPage(visit: visit, day: day).show() }
        if path[1] == "copy" { return try await CopyFoodPage(visit: visit, day: day).show() }
        guard let meal = Meal(rawValue: path[1]) else { throw NotFound() }
        return try await adding(to: .diary(day, meal), Array(path.dropFirst(2)))
    }

    func own(_ path: [String]) async throws -> Response {
        let pages = OwnFoodPages(visit: visit)
        switch path {
        case []: return try await pages.all()
        case ["new"]: return try await pages.food(nil)
        case ["new-recipe"]: return try await pages.recipe(nil)
        default:
            let food = try await context.ownFood(path[0])
            guard path.count > 1 else { return try await food.makes == nil ? pages.food(food) : pages.recipe(food) }
            guard path[1] == "add", food.makes != nil else { throw NotFound() }
            return try await adding(to: .recipe(food), Array(path.dropFirst(2)))
        }
    }

    private func adding(to destination: FoodDestination, _ path: [String]) async throws -> Response {
        switch path {
        case []: try await FoodSearchPage(visit: visit, destination: destination).show()
        case ["amount"]: try await AddFoodPage(visit: visit, destination: destination).amount()
        case ["quick"]: try await AddFoodPage(visit: visit, destination: destination).quick()
        default: throw NotFound()
        }
    }
}
