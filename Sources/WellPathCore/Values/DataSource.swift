/// Who or what recorded a fact. Later servers may add values, so this is not an enum.
public struct DataSource: RawRepresentable, Codable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    public static let app: DataSource = DataSource(rawValue: "wellpath_app")
    public static let imported: DataSource = DataSource(rawValue: "import")
    /// Through Strava's API, and so for its owner's eyes only.
    public static let strava: DataSource = DataSource(rawValue: "strava")
    public static let calculated: DataSource = DataSource(rawValue: "calculated")
    public static let clinicianReading: DataSource = DataSource(rawValue: "clinician_web")
    public static let clinicianAnswer: DataSource = DataSource(rawValue: "clinician_entry")
    public static let questionnaire: DataSource = DataSource(rawValue: "questionnaire_initial")
    public static let checkIn: DataSource = DataSource(rawValue: "check_in_update")
    public static let tracked: DataSource = DataSource(rawValue: "tracked_data_auto_update")
}
