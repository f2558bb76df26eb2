/// What a file is, as its content shows.
enum FileKind {
    case apple, healthConnect, healthWebhook, shortcut, autoExport, fitSession, fhir, hl7, ccda
    case table(TableFormat, Table)
    case wearable(WearableFile)
    /// A table of an app's export that WellPath has no reader for.
    case unread(AppExport)

    /// The names of the kinds in which labs and portals give results.
    static let labFormats: [String] = [ResultTables.formatName] + [FileKind.fhir, .hl7, .ccda].map(\.name)

    private static let formats: [TableFormat] =
        [
            StravaExport.activities, GoogleFit.days, FoodDiaries.loseIt, FoodDiaries.loseItValues,
            FoodDiaries.myFitnessPal,
            FoodDiaries.myFitnessPalExercise, FoodDiaries.cronometer, FoodDiaries.cronometerDays,
            FoodDiaries.cronometerBiometrics,
            Withings.weights, Withings.sleep, Withings.workouts, Withings.steps, Withings.other,
            GarminActivities.table, Whoop.workouts, Whoop.nights, GlucoseSensors.dexcom, GlucoseSensors.libreView,
        ] + Oura.formats + Omron.formats
    private static let plain: TableFormat = TableFormat(ResultTables.formatName) { _ in
        true
    } read: {
        try TableGroup(parsed: $0.parsed).read(startingWith: $0.table)
    }

    /// What a summary calls it.
    var name: String {
        switch self {
        case .apple: "Apple Health"
        case .healthConnect: "Health Connect"
        case .healthWebhook: "HC Webhook"
        case .shortcut: "Shortcuts"
        case .autoExport: "Health Auto Export"
        case .fitSession: "Google Fit"
        case .fhir: "FHIR"
        case .hl7: "HL7"
        case .ccda: "C-CDA"
        case .table(let format, _): format.name
        case .wearable(let file): file.name
        case .unread(let app): app.name
        }
    }

    /// - Parameter export: The app's export that the file is part of.
    static func of(_ file: InputFile, in export: AppExport?, for parsed: ParsedImport) throws -> FileKind? {
        guard try file.medium() == .other else { return nil }
        let start = try file.start()
        let text = start.drop { $0.isWhitespace || $0 < " " }
        if start.hasPrefix("SQLite format 3") { return .healthConnect }
        if text.hasPrefix("<") {
            if start.contains("<HealthData") || start.contains("DOCTYPE HealthData") { return .apple }
            return start.contains(/<(\w+:)?ClinicalDocument/) && !isApplesCDA(file, startingWith: start) ? .ccda : nil
        }
        if ["MSH", "FHS", "BHS"].contains(where: text.hasPrefix), text.dropFirst(4).hasPrefix("^") { return .hl7 }
        if text.hasPrefix("["), start.contains("\"resourceType\"") { return .fhir }
        if text.hasPrefix("{") {
            let marks: [(String, FileKind)] = [
                ("resourceType", .fhir), ("fitnessActivity", .fitSession), ("metrics", .autoExport),
                ("workouts", .autoExport), ("qty", .autoExport), ("app_version", .healthWebhook),
                ("samples", .shortcut),
            ]
            return export?.isWearable == true && !start.contains("\"fitnessActivity\"")
                ? nil : marks.first { start.contains("\"\($0.0)\"") }?.1
        }
        return try table(file, in: export, for: parsed)
    }

    /// It repeats a little of the export beside it, and is not even valid XML.
    static func isApplesCDA(_ file: InputFile, startingWith start: String) -> Bool {
        file.baseName == "export_cda.xml" || start.contains("<title>Health Data Export")
    }

    private static func table(_ file: InputFile, in export: AppExport?, for parsed: ParsedImport) throws -> FileKind? {
        if let kind = WearableFile.kind(of: file, startingWith: try file.start()) { return kind }
        guard export?.holdsInBulk(file) != true else { return nil }
        let candidates = try Table.firstRows(of: file)
        let name = file.baseName.lowercased()
        let possible = formats.filter { format in format.fileNames?.contains { name.contains($0) } != false }
        for candidate in candidates {
            if let format = possible.first(where: { $0.fits(candidate.header) }) {
                return .table(format, Table(file, under: candidate))
            }
            if let app = AppExport.owning(candidate.header) { return .unread(app) }
        }
        guard export?.allowsPlainTable(file) != false else { return nil }
        let choices = ColumnChoices(file, among: candidates, for: parsed)
        if choices != nil, parsed.fileName == nil { parsed.summary.hasOwnColumns = true }
        let group = TableGroup(parsed: parsed)
        if let choices, let table = try choices.describedTable() {
            guard group.isClear(table.header) else { throw choices.question(isAgain: true) }
            return .table(plain, table)
        }
        return candidates.first { group.isClear($0.header) }.map {
            .table(plain, Table(file, under: $0))
        }
    }
}
