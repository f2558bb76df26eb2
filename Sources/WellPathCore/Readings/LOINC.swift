package enum LOINC {
    package static let system: String = "http://loinc.org"
    /// The codes for glucose and insulin that by themselves say that the sample was fasting.
    package static let fasting: Set<String> = ["1558-6", "1554-5", "14771-0", "27873-9"]
}
