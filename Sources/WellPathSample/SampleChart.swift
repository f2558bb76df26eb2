import Foundation
import Postgres
import WellPathAPI

/// A made-up chart that shows one thing a practice might need to look at.
struct SampleChart {
    let age: Int
    let gender: Gender
    /// About how much of each question's points the answers earn.
    let habits: Double
    /// Each marker's value at the earlier visit and at the later one, in its first unit.
    var results: KeyValuePairs<String, (Double, Double)> = [:]
    /// Days ago.
    var visits: (earlier: Int, later: Int) = (190, 12)
    /// Answers given at the later visit, by question number.
    var changes: [String: Double] = [:]

    static let usual: KeyValuePairs<String, (Double, Double)> = [
        "height": (172, 172), "weight": (76, 75), "sbp": (122, 118), "dbp": (78, 76), "total_cholesterol": (196, 190),
        "ldl_c": (118, 112), "hdl_c": (55, 57), "triglycerides": (115, 104), "hba1c": (5.4, 5.3),
        "creatinine": (0.9, 0.88),
        "potassium": (4.2, 4.3), "alt": (24, 22), "hemoglobin": (14.1, 14.2),
    ]

    static let all: [SampleChart] = [
        SampleChart(
            age: 63, gender: .male, habits: 0.45,
            results: ["sbp": (158, 192), "dbp": (94, 122), "ldl_c": (139, 148), "total_cholesterol": (221, 229)],
            visits: (190, 1)),
        SampleChart(
            age: 34, gender: .female, habits: 0.6, visits: (120, 4),
            changes: ["9.01": 2, "9.02": 2, "4.01": 5, "8.01": 0, "3.01": 0]),
        SampleChart(
            age: 57, gender: .female, habits: 0.5,
            results: ["hba1c": (6.2, 7.4), "weight": (88, 91), "triglycerides": (170, 215)]),
        SampleChart(age: 71, gender: .male, habits: 0.7, visits: (1100, 800)),
        SampleChart(age: 29, gender: .male, habits: 0.9, visits: (300, 45)),
    ]

    func readings(ofLaterVisit isLater: Bool, on today: Day, catalog: Catalog) -> [ReadingEntry] {
        Self.usual.compactMap { key, usual in
            let values = results.first { $0.key == key }?.value ?? usual
            return catalog.marker(key).map {
                ReadingEntry(
                    markerName: $0.name, markerValue: isLater ? values.1 : values.0,
                    markerUnit: $0.referenceUnit.symbol,
                    day: today.advanced(by: -(isLater ? visits.later : visits.earlier)))
            }
        }
    }

    func answers(of id: UUID, on today: Day, catalog: Catalog) -> [SQL] {
        let person = Person(birthDate: today.advanced(by: -age * 366), sex: Sex(rawValue: gender.rawValue))
        let screened = catalog.screeners.screeners.flatMap(\.questions)
        let asked = catalog.questions.filter {
            !$0.isExtra && $0.askIf == nil && catalog.applies($0, to: person, on: today)
        }
        return asked.enumerated().flatMap { index, question -> [SQL] in
            let aim = screened.contains(question.number) ? 1 : habits + Double(index % 5 - 2) / 10
            let first = question.sampleAnswer(near: aim)
            let later = changes[question.number.description].flatMap(question.option)?.value
            return [(first, min(visits.earlier, 200)), (later, visits.later)].compactMap { value, daysAgo in
                value.map {
                    """
                    insert into public.patient_behavioral_values_history (patient_id, question_number, response_value, effective_date)
                    values (\(id), \(question.number), \($0), \(today.advanced(by: -daysAgo)))
                    """
                }
            }
        }
    }
}
