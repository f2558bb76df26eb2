/// A result that calls for a clinician. Show these above the score.
public struct NoticeRow: Relation, Encodable {
    @nonexhaustive public enum Column: String {
        case patientId = "patient_id"
        case subjectId = "subject_id"
    }

    public struct SubjectType: OpenCase {
        public static let marker: SubjectType = SubjectType(rawValue: "marker")
        public static let screener: SubjectType = SubjectType(rawValue: "screener")
        public static let allCases: [SubjectType] = [.marker, .screener]

        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }
    }

    public static let relation: String = "patient_notices"

    /// A marker's key or a screener's id.
    public let subjectId: String
    public let subjectType: SubjectType
    public let title: String
    public let urgency: Urgency
    public let message: String
    public private(set) var value: Double?
    public private(set) var comparator: ResultBound?
    public private(set) var unit: String?
    public let observedOn: Day
    public private(set) var crisisLine: String?

    package init(_ notice: Notice, crisisLine: String?) {
        urgency = notice.urgency
        message = notice.message
        observedOn = notice.day
        switch notice.cause {
        case .reading(let marker, let reading):
            subjectId = marker.key
            subjectType = .marker
            title = marker.name
            value = reading.value.stored
            comparator = reading.bound
            unit = marker.referenceUnit.symbol
        case .screener(let screener):
            subjectId = screener.id
            subjectType = .screener
            title = screener.title
            self.crisisLine = crisisLine
        }
    }
}
