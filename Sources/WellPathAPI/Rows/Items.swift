import Foundation

/// A marker's, a question's or a lesson's points in one pillar.
public struct ItemScoreRow: Relation, Encodable {
    public enum Column: String {
        case patientId = "patient_id"
        case pillarId = "pillar_id"
        case itemId = "item_id"
    }

    public enum ItemType: String, Codable, Sendable {
        case biomarker, biometric, behavior, lesson
    }

    public static let relation: String = "patient_item_scores"

    public let pillarId: String
    /// A marker's key, a question's number or a lesson's `content_id`.
    public let itemId: String
    public let itemType: ItemType
    public let itemName: String
    public let status: ItemStatus
    public let reason: String?
    /// A reading in `unit`, which is the marker's reference unit; an answer's value; or a lesson's percentage.
    public private(set) var value: Double?
    public private(set) var comparator: ResultBound?
    public private(set) var unit: String?
    /// The band that a reading falls in, an answer's wording, or a `LessonStatus`.
    public private(set) var label: String?
    public private(set) var tone: Tone?
    public private(set) var observedAt: Date?
    public private(set) var observedOn: Day?
    public private(set) var dataSource: DataSource?
    public let fraction: Double
    public let points: Double
    public let maxPoints: Double
    /// What it would be worth were every item assessed.
    public let nominalPoints: Double

    public var component: Component {
        itemType == .lesson ? .education : itemType == .behavior ? .behaviors : .biomarkers
    }

    package init(_ item: WeighedLesson, in pillar: Pillar) {
        (pillarId, itemId, itemType, itemName) = (pillar.id, item.lesson.id, .lesson, item.lesson.title)
        (status, reason, fraction) = (
            item.reason == nil ? .scored : .setAside, item.reason, item.points.earned > 0 ? 1 : 0
        )
        (points, maxPoints, nominalPoints) = (
            item.points.earned.stored, item.points.possible.stored, item.points.possible.stored
        )
        (value, observedOn) = (item.progress?.completionPercentage ?? 0, item.progress?.completedOn)
        label = (item.progress?.completionStatus ?? .notStarted).rawValue
    }

    package init(_ item: WeighedItem, in pillar: Pillar, for person: Person) {
        let assessment = item.assessment
        (pillarId, itemId, status, reason) = (pillar.id, assessment.id, assessment.status, assessment.reason)
        (fraction, nominalPoints) = (assessment.fraction.stored, item.nominalPoints.stored)
        (points, maxPoints) = (item.points.earned.stored, item.points.possible.stored)
        switch assessment.subject {
        case .marker(let marker, let reading):
            (itemType, itemName) = (marker.type == .biomarker ? .biomarker : .biometric, marker.name)
            unit = marker.referenceUnit.symbol
            guard let reading else { return }
            let band = marker.classify(reading, for: person)
            (value, comparator, label, tone) = (reading.value.stored, reading.bound, band?.label, band?.tone)
            (observedAt, observedOn, dataSource) = (reading.takenAt, reading.day, reading.source)
        case .question(let question, let answer):
            (itemType, itemName) = (.behavior, question.text)
            guard let answer else { return }
            (value, label) = (answer.value, question.option(answer.value)?.text)
            (observedAt, observedOn, dataSource) = (answer.givenAt, answer.day, answer.source)
        }
    }
}
