import Foundation

/// Withings' export. Its heights and blood pressures are ordinary tables.
enum Withings {
    private static let provider: String = "Withings"

    private static func massColumns(in header: Table.Header) -> (weight: Table.Measure?, fat: Table.Measure?) {
        (header.measure("Weight", "Gewicht", "Poids"), header.measure("Fat mass", "Fettmasse", "Gras", "Masse grasse"))
    }

    static let weights: TableFormat = TableFormat("Withings") {
        massColumns(in: $0).weight != nil && massColumns(in: $0).fat != nil
    } read: { table in
        let (weight, fat) = massColumns(in: table.header)
        let date = table.header.column("Date", "Datum")
        let notes = table.header.column("Comments", "Kommentare", "Commentaires")
        let dates = table.dates(date)
        try table.each { row in
            guard let mass = try table.number(row, weight?.column) else { throw InputProblem("It has no weight.") }
            let moment = try dates.moment(row[date])
            try table.harvest.add(
                GivenResult(
                    name: "Weight", value: mass, units: [weight?.unit].compactMap { $0 }, moment: moment,
                    notes: row[notes], provider: provider))
            // Fat is given as a mass.
            guard let part = try table.number(row, fat?.column), part > 0 else { return }
            let percent = fat?.unit == "%" ? part : (100 * part / mass).rounded(places: 1)
            try table.harvest.add(
                GivenResult(name: "Body Fat", value: percent, units: ["%"], moment: moment, provider: provider))
        }
    }

    static let sleep: TableFormat = TableFormat("Withings") {
        $0.column("from", "von") != nil && $0.column("light (s)", "leicht (s)") != nil
    } read: { table in
        let header = table.header
        let (from, to) = (header.column("from", "von"), header.column("to", "bis"))
        let columns = [
            header.column("light (s)", "leicht (s)"), header.column("deep (s)", "tief (s)"), header.column("rem (s)"),
        ]
        let dates = table.dates(from, to)
        try table.each { row in
            let minutes = try columns.map { (try table.number(row, $0, isWhole: true) ?? 0) / 60 }
            var sleep = GivenSleep(
                start: try dates.moment(row[from]), end: try dates.moment(row[to]).instant, provider: provider)
            guard minutes.sum(of: { $0 }) > 0 else { throw InputProblem("It has no time asleep.") }
            sleep.totals["awake"] = max(0, sleep.end.timeIntervalSince(sleep.start.instant) / 60 - minutes.sum { $0 })
            // Devices that cannot tell a stage write 0 for it.
            sleep.totals["deep"] = minutes[1] > 0 ? minutes[1] : nil
            sleep.totals["rem"] = minutes[2] > 0 ? minutes[2] : nil
            try table.harvest.add(sleep)
        }
    }

    /// Several of its tables have only a date and a value, and just their names tell them apart.
    static let steps: TableFormat = TableFormat("Withings") {
        $0.keys == ["date", "value"]
    } read: { table in
        guard table.table.file.baseName.lowercased().contains("steps"),
            let tracker = table.harvest.catalog.tracking.tracker("STEPS")
        else {
            guard table.siblings.isEmpty else { return table.harvest.leaveOut(table.table.file.baseName) }
            throw ImportError(
                "The table has a date and a value, but does not say of what. Add the columns metric and unit.")
        }
        let dates = table.dates(0)
        try table.each {
            try table.harvest.add(
                try table.number($0, 1, isWhole: true) ?? 0, to: tracker, at: try dates.moment($0[0]),
                provider: provider)
        }
    }

    static let workouts: TableFormat = TableFormat("Withings") {
        $0.has("from", "to", "Activity type")
    } read: { table in
        let header = table.header
        let from = header.column("from")
        let to = header.column("to")
        let type = header.column("Activity type")
        let details = header.column("Data")
        let dates = table.dates(from, to)
        try table.each { row in
            let start = try dates.moment(row[from])
            var workout = GivenWorkout(
                start: start, type: row[type] ?? "Workout",
                seconds: try dates.moment(row[to]).instant.timeIntervalSince(start.instant), provider: provider)
            let figures = row[details].flatMap { $0.utf8.count < 10_000 ? try? JSON(parsing: Data($0.utf8)) : nil }
            workout.calories = figures?["calories"]?.lenientNumber
            workout.metres = figures?["distance"]?.lenientNumber
            try table.harvest.add(workout)
        }
    }
}
