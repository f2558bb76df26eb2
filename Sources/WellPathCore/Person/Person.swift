/// The sex whose reference ranges apply.
public enum Sex: String, Codable, CaseIterable, Sendable {
    case female, male
}

/// Where a person's labs are, which sets their default units and a few test names.
public enum Region: String, Codable, CodingKeyRepresentable, CaseIterable, Sendable {
    case us, uk, europe
}

/// A circumstance in which some general targets do not hold.
public enum Condition: String, Codable, CaseIterable, Sendable {
    case pregnancy, diabetes
    case kidneyDisease = "kidney_disease"
    case eatingDisorder = "eating_disorder"
    case shiftWork = "shift_work"

    /// Whether it comes and goes, and so is recorded with dates. The others apply to the whole record.
    package var isPassing: Bool { self == .pregnancy || self == .shiftWork }

    package var unscoredReason: String {
        switch self {
        case .pregnancy: "Not scored: the usual targets do not hold during pregnancy."
        case .diabetes: "Not scored: with diabetes, your own care team sets this target."
        case .kidneyDisease: "Not scored: with kidney disease, your own care team sets this target."
        case .eatingDisorder: "Not scored: a general target here can do harm with an eating disorder."
        case .shiftWork: "Not scored: the usual targets assume daytime working hours."
        }
    }
}

/// The days, inclusive, on which a condition held. A missing bound is open.
public struct ConditionPeriod: Codable, Hashable, Sendable {
    public var condition: Condition
    public var startedOn: Day?
    public var endedOn: Day?

    package init(_ condition: Condition, startedOn: Day? = nil, endedOn: Day? = nil) {
        self.condition = condition
        self.startedOn = startedOn
        self.endedOn = endedOn
    }

    func includes(_ day: Day) -> Bool { (startedOn ?? day) <= day && day <= (endedOn ?? day) }
}

/// What scoring needs to know about someone.
package struct Person: Sendable {
    /// Every range and question in the catalog is for adults.
    package static let adultAge: Int = 18

    package var birthDate: Day?
    package var sex: Sex?
    package var conditionPeriods: [ConditionPeriod]

    package init(birthDate: Day?, sex: Sex?, conditionPeriods: [ConditionPeriod] = []) {
        self.birthDate = birthDate
        self.sex = sex
        self.conditionPeriods = conditionPeriods
    }

    package func age(on day: Day) -> Int? { birthDate.map(day.years(since:)) }

    /// Age in years with its fraction, so that age-dependent curves do not jump on a birthday.
    func exactAge(on day: Day) -> Double? { birthDate.map { Double($0.distance(to: day)) / 365.2425 } }

    package func conditions(on day: Day) -> Set<Condition> {
        Set(conditionPeriods.filter { $0.includes(day) }.map(\.condition))
    }
}

/// A catalog entry that can be limited to a sex and an inclusive span of ages.
package protocol Demographic {
    var sex: Sex? { get }
    var minAge: Int? { get }
    var maxAge: Int? { get }
}

extension Demographic {
    /// An unknown age meets no age limit, and an unknown sex no limit by sex.
    package func applies(toSex personSex: Sex?, age: Int?) -> Bool {
        guard sex == nil || sex == personSex else { return false }
        guard let age else { return minAge == nil && maxAge == nil }
        return (minAge ?? age) <= age && age <= (maxAge ?? age)
    }
}
