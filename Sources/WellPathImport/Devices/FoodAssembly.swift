import Foundation

/// Puts foods together again from phones that keep each nutrient as a record of its own.
final class FoodAssembly {
    enum Nutrient: Int, CaseIterable {
        case calories, protein, carbs, fat, fiber, sugar, sodium
    }

    private struct Key: Hashable {
        let instant: Date
        let source: UInt16
        let name: String?
        let meal: Meal?
        let zone: TimeZone
    }

    private var amounts: [Key: [(nutrient: Nutrient, amount: Double)]] = [:]

    func add(
        _ value: Double, _ unit: String, of nutrient: Nutrient, named name: String?, meal: Meal?, at moment: Moment,
        source: UInt16
    ) throws {
        let amount = try DeviceUnit.convert(
            value, unit, by: nutrient == .calories ? DeviceUnit.calories : DeviceUnit.grams)
        guard amounts.count < ImportLimits.rows else {
            throw ImportError("The file holds more than \(ImportLimits.rows) foods.")
        }
        amounts[Key(instant: moment.instant, source: source, name: name, meal: meal, zone: moment.zone), default: []]
            .append((nutrient, nutrient == .sodium ? amount * 1000 : amount))
    }

    /// A nutrient that comes twice for one time and name is a second portion.
    func finish(into records: DeviceRecords) throws {
        for (key, parts) in amounts.sorted(by: {
            ($0.key.instant, $0.key.name ?? "", $0.key.source) < ($1.key.instant, $1.key.name ?? "", $1.key.source)
        }) {
            let lists = Nutrient.allCases.map { nutrient in parts.filter { $0.nutrient == nutrient }.map(\.amount) }
            for portion in 0..<(lists.map(\.count).max() ?? 0) {
                // In the order of `Nutrient`.
                let found = lists.map { portion < $0.count ? $0[portion] : nil }
                guard found.contains(where: { $0 ?? 0 != 0 }) else { continue }
                var nutrients = Nutrients(
                    calories: found[0] ?? (lists[0].isEmpty ? nil : 0), protein: found[1] ?? 0, carbs: found[2] ?? 0,
                    fat: found[3] ?? 0)
                nutrients.fiber = found[4]
                nutrients.sugar = found[5]
                nutrients.sodium = found[6]
                try records.harvest.attempt(line: nil) {
                    try records.harvest.add(
                        food: key.name ?? "Food", brand: records.sources[Int(key.source)].name.nonEmpty, nutrients,
                        meal: key.meal,
                        at: Moment(key.instant, in: key.zone), provider: records.provider)
                }
            }
        }
        amounts = [:]
    }
}
