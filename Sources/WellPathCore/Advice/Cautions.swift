/// What advice must allow for: the conditions in a profile, and whatever else the record hints at.
/// The limits for diabetes, kidney disease, underweight and low readings are those of the markers' bands. The rest are ours.
struct Cautions {
    /// A little above underweight, so that no step leads there.
    private static let leanBMI: Double = 20
    /// From this age, losing weight or lowering blood pressure is for a clinician to weigh.
    private static let frailAge: Int = 75
    /// For so many days after a pregnancy, its cautions still hold.
    private static let recoveryDays: Int = 84
    /// Parts of the names of insulins, and of other common medicines for diabetes.
    private static let diabetesMedicines: [String] = [
        "insulin", "glargin", "detemir", "degludec", "lispro", "glulisin", "lantus", "levemir", "tresiba", "toujeo",
        "basaglar", "humalog", "novolog", "novorapid", "novomix", "fiasp", "humulin", "novolin", "apidra",
        "gliclazid", "glipizid", "glimepirid", "glyburid", "glibenclamid", "metformin",
    ]

    let conditions: Set<Condition>
    /// The markers and screeners whose notice sends the person to a clinician.
    let noticed: Set<String>
    let isUrgent: Bool
    private let barsWeightLoss: Bool
    private let barsStrain: Bool
    private let barredItems: Set<String>

    /// Old results count here too, since being careful costs little.
    init(_ standing: Standing) {
        let (snapshot, person, notices) = (standing.snapshot, standing.person, standing.notices)
        func value(_ key: String) -> Double? { snapshot.readings[key]?.value }
        let flagged = notices.compactMap { notice in
            if case .reading(let marker, let reading) = notice.cause { (marker, reading) } else { nil }
        }
        // Habits help with a high pressure or cholesterol. With a high potassium, say, or anaemia, the usual advice on
        // food, drink and exercise may be the wrong one, and the three conditions below cover all of that between them.
        let isUnwell = flagged.contains { marker, reading in marker.value(aStepFrom: reading, for: person) == nil }
        func isOutOfRange(_ key: String) -> Bool {
            snapshot.readings[key].flatMap { standing.catalog.marker(key)?.classify($0, for: person) }.map {
                $0.tone != .good
            } ?? false
        }
        let glucose = snapshot.fastingReadings["glucose_fasting"]?.value
        let isGlucoseOff: Bool = value("hba1c") ?? 0 >= 6.5 || glucose.map { !(70..<126).contains($0) } == true
        let takesDiabetesMedicine: Bool = standing.medicines.contains { name in
            Self.diabetesMedicines.contains { name.lowercased().contains($0) }
        }
        let areKidneysOff: Bool = value("egfr") ?? .infinity < 60 || value("uacr") ?? 0 >= 30
        let hints: [Condition: Bool] = [
            .diabetes: isUnwell || isGlucoseOff || takesDiabetesMedicine,
            .kidneyDisease: isUnwell || areKidneysOff || isOutOfRange("potassium"),
            .eatingDisorder: isUnwell || standing.isUnderweight,
            .pregnancy: (0...Self.recoveryDays).contains {
                person.conditions(on: standing.day.advanced(by: -$0)).contains(.pregnancy)
            },
        ]
        conditions = person.conditions(on: standing.day).union(hints.filter(\.value).keys)
        isUrgent = notices.contains { $0.urgency == .today }
        noticed = Set(notices.map(\.subjectID))

        let isOld = person.age(on: standing.day) ?? 0 >= Self.frailAge
        let isPressureLow = value("sbp") ?? .infinity < 90 || value("dbp") ?? .infinity < 60
        let wasMeasured = snapshot.readings["sbp"].map { $0.day.distance(to: standing.day) < 365 } ?? false
        barsWeightLoss =
            isOld || value("bmi") ?? 0 < Self.leanBMI || !conditions.isDisjoint(with: [.pregnancy, .eatingDisorder])
        barsStrain = !flagged.isEmpty || conditions.contains(.pregnancy)
        // 2.06 is water, 2.14 is salt, and 8.11 is having blood pressure measured.
        barredItems = Set(
            (isOld || isPressureLow ? ["sbp", "dbp"] : []) + (isPressureLow ? ["2.14"] : [])
                + (wasMeasured ? ["8.11"] : []) + (isOutOfRange("sodium") ? ["2.06", "2.14"] : []))
    }

    func allow(_ step: StepRule, on item: String, notFor: [Condition]) -> Bool {
        conditions.isDisjoint(with: step.notFor + notFor) && !(step.losesWeight && barsWeightLoss)
            && !(step.isStrenuous && barsStrain) && !barredItems.contains(item)
    }
}
