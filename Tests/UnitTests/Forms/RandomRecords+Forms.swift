import Foundation
import WellPathAPI
import WellPathScreens

extension RandomRecords {
    private typealias Edits = [FormCase.FieldEdit]

    private static let earlierDay: String = "2024-02-29"

    /// Every form that edits a record, for each tracker and marker. The list is in the same order each time.
    func forms() async throws -> [FormCase] {
        let context = try await context()
        let trackers = catalog.tracking.trackers.filter { catalog.tracking.home(of: $0) != nil }
        var forms = try trackers.map { try entry(of: $0, in: context) }
        forms += try (catalog.markers + [nil]).map { try reading(of: $0, in: context) }
        forms += try (trackers.map(\.key) + ["ldl_c", "weight", "hba1c"]).map { try clinicianGoal($0, in: context) }
        forms += try await goals(of: trackers)
        forms += try foodLog(in: context) + ownFoods(in: context) + profile(in: context)
        forms += [try pressure(in: context), try workout(in: context), medication(), chartDetails(in: context)]
        return try await forms + [photo(in: context), foodGoals()] + answers()
    }

    private func pressure(in context: PatientContext) throws -> FormCase {
        let (day, time) = (date(), clock(on: date()))
        let rows: [ReadingRow] = try zip(BloodPressure.names, [125...200, 50...110, 40...120]).map { name, range in
            try row([
                "id": UUID(), "marker_name": name, "marker_value": number(range, places: 3), "reading_date": time,
                "local_day": day, "data_source": "import", "created_at": time, "notes": "Left arm",
            ])
        }
        let pressure = BloodPressure.all(among: rows)[0]
        let layout = PressureForm(editing: pressure, in: context)
        let edits: Edits = [
            .type("Edited", in: "notes", changes: "notes"), .type("124", in: "systolic", changes: "systolic"),
            .type("", in: "pulse", changes: "pulse"), .type("10:45", in: "time", changes: "minutes"),
            .type(Self.earlierDay, in: "day", changes: "day"),
        ]
        return FormCase("Blood pressure", layout.initial, edits) { layout.action(UUID(), from: &$0) }
    }

    private func entry(of tracker: Tracker, in context: PatientContext) throws -> FormCase {
        let unit = tracker.input == .duration && !isOdd ? tracker.referenceUnit : pick(tracker.units)
        let range = tracker.plausible(in: unit)
        // Most amounts are small, and small ones are the ones that have three decimals and no more than three digits.
        let likely = range.lowerBound...min(range.upperBound, range.lowerBound + pick([20, 999, 1e9]))
        let amount =
            tracker.input == .rating ? pick([2, 3]) : number(likely, places: tracker.input == .duration ? 3 : 6)
        var details: [String: EntryDetail] = [:]
        var edits: Edits = [
            .type("Edited", in: "notes", changes: "notes"),
            .type("10:45", in: "time", changes: tracker.input == .sleep ? "local_end_time" : "local_time"),
            .type(Self.earlierDay, in: "day", changes: "local_time", "local_end_time"),
        ]
        for detail in tracker.details {
            let options = catalog.tracking.options(of: detail).map(\.id)
            let field = EntryForm.Field.detail(detail)
            var value: EntryDetail = .text(text())
            if let range = detail.range {
                value = .number(number(range, places: 6))
                edits.append(.type(range.upperBound.text(upTo: 2), in: field, changes: detail.key))
            } else if detail.isMultiple {
                value = .choices([pick(options)])
                edits.append(.choose("on", in: EntryForm.Field.option(options[0], of: detail), changes: detail.key))
            } else if !options.isEmpty {
                value = .text(pick(options))
                edits.append(.choose(options[0], in: field, changes: detail.key))
            }
            details[detail.key] = detail.isRequired && !isOdd ? value : maybe(value)
        }
        let time = clock(on: date())
        let isSleep = tracker.input == .sleep
        if isSleep {
            edits.append(.type("21:07", in: "bedtime", changes: "local_time"))
        } else if tracker.input == .duration {
            edits.append(.type("", in: "hours", changes: "field_value", "unit"))
        } else {
            edits.append(
                .type(
                    tracker.input == .rating ? "4" : (range.upperBound / 2).text(places: 7), in: "amount",
                    changes: "field_value"))
        }
        let row: EntryRow = try row([
            "field_id": tracker.fieldID, "field_value": amount, "unit": unit.symbol, "details": details,
            "local_time": isSleep ? time - 8 * 3600 : time, "local_end_time": isSleep ? time : nil,
            "local_day": Day(time, in: .gmt), "notes": maybe(text()),
        ])
        let form = EntryForm(for: tracker, in: context)
        return FormCase(tracker.key, form.form(editing: row), edits) { form.revision(of: row, from: &$0) }
    }

    /// - Parameter marker: `nil` for a test that the catalog lacks.
    private func reading(of marker: Marker?, in context: PatientContext) throws -> FormCase {
        let unit = marker.map { pick($0.units.filter { $0.minor == nil }) }
        let range = marker.flatMap { marker in unit.map(marker.plausible(in:)) } ?? -50...900
        let low = maybe(number(range, places: 6))
        let row: ReadingRow = try row([
            "marker_name": marker?.name ?? "Odd test", "marker_value": number(range, places: 6),
            "marker_unit": unit?.symbol ?? "U/L", "comparator": pick([nil, nil, "<", ">="]), "lab_range_low": low,
            "lab_range_high": maybe(number((low ?? range.lowerBound)...range.upperBound + 1, places: 6)),
            "is_fasting": maybe(pick([true, false])), "local_day": date(), "notes": maybe(text()),
        ])
        let report = ReportForm(editing: ReadingLine(row, in: context), in: context)
        let fields = report.rows[0]
        var edits: Edits = [
            .type("Edited", in: "notes", changes: "notes"), .type(Self.earlierDay, in: "day", changes: "day"),
            .choose("no", in: "fasting", changes: "is_fasting"),
            .type("1-2", in: fields.range, changes: "lab_range_low", "lab_range_high"),
        ]
        if report.initial[fields.minor].isEmpty {
            let middle = (range.lowerBound + range.upperBound) / 2
            edits.append(
                .type(middle.text(places: 7), in: fields.value, changes: "marker_value", "comparator", "is_confirmed"))
        }
        return FormCase(row.markerName, report.initial, edits, read: { report.correction(from: &$0) })
    }

    /// A bound of a goal, as it would be stored after being typed in the person's unit.
    private func bound(_ range: ClosedRange<Double>, in unit: MarkerUnit?, places: Int) -> Double {
        let typed = number(range, places: 2)
        return (unit?.toReference(typed) ?? typed).rounded(places: isOdd ? 12 : places)
    }

    private func goals(of trackers: [Tracker]) async throws -> [FormCase] {
        let person = try await context()
        let settings = trackers.map { tracker in
            let countsDays = tracker.target?.countsDays == true
            let unit = countsDays ? nil : person.unit(of: tracker)
            var settings = TrackerSettings(trackerKey: tracker.key)
            settings.isPinned = maybe(true)
            settings.goalAtLeast = maybe(bound(0.5...1, in: unit, places: 4))
            settings.goalAtMost = bound(1.5...2, in: unit, places: 4)
            settings.goalPer = countsDays ? .week : pick([.day, .week])
            return settings
        }
        let statuses = try await TrackerStatus.all(context(holding: settings + [person.profile])) { _, _ in true }
        return statuses.map { status in
            let goal = GoalForm(status, in: person)
            let edits: Edits = goal.bounds.map { field, _ in
                field == "at-least"
                    ? .type("0.25", in: field, changes: "goal_at_least")
                    : .type("3", in: field, changes: "goal_at_most")
            }
            return FormCase("Goal for \(status.tracker.key)", goal.initial, edits, read: goal.action)
        }
    }

    private func clinicianGoal(_ key: String, in context: PatientContext) throws -> FormCase {
        let goal = try ClinicianGoalForm(for: key, in: context)
        let marker = catalog.marker(key)
        let measured: (any Measured)? = marker ?? catalog.tracking.tracker(key)
        let unit = measured?.units.first { $0.symbol == goal.unitText }
        let least = marker.flatMap { marker in unit.map { marker.plausible(in: $0).lowerBound.rounded(.up) } } ?? 0
        var stored = SetGoal(subjectKey: key)
        stored.atLeast = maybe(bound(least + 0.5...least + 1, in: unit, places: 6))
        stored.atMost = bound(least + 2...least + 3, in: unit, places: 6)
        stored.per = goal.asksPeriod ? maybe(pick([.day, .week])) : marker == nil ? .week : nil
        stored.note = maybe(text())
        let row: ClinicianGoal = try row([
            "subject_key": key, "at_least": stored.atLeast, "at_most": stored.atMost, "per": stored.per,
            "note": stored.note, "practice_id": UUID(), "practice_name": "Elm Street", "entered_by": "Dr Lee",
            "is_imported": false,
        ])
        let edits: Edits = [
            .type("Edited", in: "note", changes: "note"), .type("\(least + 4)", in: "at-most", changes: "at_most"),
            .type("\(least + 0.25)", in: "at-least", changes: "at_least"),
        ]
        return FormCase(name: "Clinician's goal for \(key)", initial: goal.form(of: row), edits: edits) { form in
            try goal.action(from: &form, replacing: row).map { try differences(stored, $0.action) }
        }
    }

    private func nutrients() -> Nutrients {
        var nutrients = Nutrients(
            calories: number(100...300, places: isOdd ? 2 : 0), protein: number(1...20, places: 2),
            carbs: number(1...20, places: 2), fat: number(1...20, places: 2))
        nutrients.fiber = maybe(number(0...9, places: 2))
        nutrients.sugar = maybe(number(isOdd ? 0...4000 : 0...9, places: 2))
        nutrients.sodium = maybe(number(0.1...2, places: 2) * (region == .us ? 1 : 400))
        return nutrients
    }

    private func groups(protein: Double) -> [FoodShare] {
        let share = FoodShare(tracker: "PROTEIN", source: "eggs", amount: isOdd ? protein / 3 : protein)
        return [share, FoodShare(tracker: "VEGETABLES", amount: number(0.1...3, places: 2))].compactMap(maybe)
    }

    /// Correcting a diary line's name or figures also parts it from the listed food.
    private var labelEdits: Edits {
        [
            .type("Edited", in: "name", changes: "name", "food_id"),
            .type("333", in: "CALORIES", changes: "calories", "food_id"),
            .type("21", in: "PROTEIN", changes: "protein", "PROTEIN", "food_id"),
            .type("21", in: "FAT", changes: "fat", "food_id"), .type("10", in: "FIBER", changes: "fiber", "food_id"),
            .type("3", in: "sodium", changes: "sodium", "food_id"),
            .type("4", in: "group-VEGETABLES", changes: "VEGETABLES", "food_id"),
        ]
    }

    private func foodLog(in context: PatientContext) throws -> [FormCase] {
        let nutrients = nutrients()
        let day = date()
        let log: FoodLog = try row([
            "food_name": text(), "brand_name": maybe(text()), "calories": Int(nutrients.calories),
            "protein": nutrients.protein, "carbs": nutrients.carbs, "fat": nutrients.fat, "fiber": nutrients.fiber,
            "sugar": nutrients.sugar, "sodium": nutrients.sodium, "serving_size": pick(["50", "1 cup"]),
            "serving_unit": "g", "portion_name": "1 slice", "servings": number(0.5...9, places: 2),
            "food_groups": groups(protein: nutrients.protein), "meal_type": maybe(pick(Meal.allCases)),
            "local_time": clock(on: day), "local_day": day,
        ])
        let line = try FoodLogForm(log, of: nil, in: context)
        let edits: Edits = [
            .type("11", in: "amount", changes: "servings"), .choose("dinner", in: "meal", changes: "meal"),
            .type(Self.earlierDay, in: "day", changes: "day"),
        ]
        return [
            FormCase("Amount of food", line.initial, edits, read: line.action),
            FormCase("Figures of food", line.figures, labelEdits, read: line.correction),
        ]
    }

    private func ownFoods(in context: PatientContext) -> [FormCase] {
        let label = LabelForm(context)
        var food = OwnFood(id: UUID(), name: text(), nutrients: nutrients())
        food.brand = maybe(text())
        food.barcode = maybe("4006381333931")
        food.basis = number(isOdd ? 100...9000 : 100...900, places: 2)
        food.unit = pick(["ml", "serving"])
        food.groups = groups(protein: food.nutrients.protein)
        var recipe = food
        recipe.makes = number(isOdd ? 1...900 : 1...9, places: 2)
        recipe.ingredients = [Helping(name: text(), nutrients: nutrients())].compactMap(maybe)
        let foodEdits: Edits = [
            .type("Edited", in: "brand", changes: "brand"), .type("99", in: "basis", changes: "basis"),
            .type("96385074", in: "barcode", changes: "barcode"),
        ]
        let recipeEdits: Edits = [
            .type("Edited", in: "name", changes: "name"), .type("0.5", in: "makes", changes: "makes"),
        ]
        return [
            FormCase("Own food", label.form(food), labelEdits + foodEdits) { [food] in
                label.ownFood(food.id, from: &$0, replacing: food)?.revision(of: food)
            },
            FormCase("Recipe", label.form(recipe), recipeEdits) { [recipe] in
                label.recipe(recipe.id, of: recipe.ingredients, replacing: recipe, from: &$0)?.revision(of: recipe)
            },
        ]
    }

    private func foodGoals() async throws -> FormCase {
        let settings = Macro.allCases.map { macro in
            var settings = TrackerSettings(trackerKey: macro.rawValue)
            let amount = number(macro == .calories ? 1500...3000 : 20...200, places: 1)
            settings[keyPath: pick([\TrackerSettings.goalAtLeast, \.goalAtMost])] = amount
            settings.goalPer = isOdd ? pick([.day, .week]) : .day
            settings.isPinned = maybe(true)
            return settings
        }
        let goals = try await FoodGoals(context(holding: settings))
        let edits: Edits = Macro.allCases.map { .type("1400", in: $0.rawValue, changes: $0.rawValue) }
        return FormCase("Food goals", goals.form, edits, read: { goals.action(from: &$0) })
    }

    private func workout(in context: PatientContext) throws -> FormCase {
        let day = date()
        let activity: Activity = try row([
            "strava_id": -1, "name": text(), "type": pick(["Run", "TrailRun", "Quidditch"]),
            "distance": maybe(number(1...9, places: 2) * (region == .us ? 1609.344 : 1000)),
            "duration": pick(isOdd ? 3000..<200_000 : 3000..<9000), "calories": pick(isOdd ? [0, 45_000] : [0, 1234]),
            "average_heartrate": maybe(number(isOdd ? 0...300 : 60...180, places: 1)), "local_time": clock(on: day),
            "local_day": day,
        ])
        let form = WorkoutForm(editing: activity, in: context)
        let edits: Edits = [
            .type("Edited", in: "name", changes: "name"), .type("10.5", in: "distance", changes: "distance"),
            .type("3", in: "hours", changes: "duration"), .type("321", in: "calories", changes: "calories"),
            .type("199", in: "heart-rate", changes: "average_heartrate"),
            .type("10:45", in: "time", changes: "local_time"), .type(Self.earlierDay, in: "day", changes: "local_time"),
        ]
        return FormCase("Workout", form.initial, edits) { form.action(activity.id, from: &$0) }
    }

    private func photo(in context: PatientContext) async throws -> FormCase {
        let unit = context.unit(of: marker("weight"))
        let typed = context.decimalUnit(of: marker("weight"))
        let weight = typed.toReference(number(typed.fromReference(60)...typed.fromReference(90), places: 1))
        let photo: ProgressPhoto = try row([
            "photo_url": "front.jpg", "weight": maybe(weight), "notes": maybe(text()), "local_day": date(),
        ])
        let form = try await PhotoForm(editing: photo, in: context)
        let edits: Edits = [
            .type("Edited", in: "notes", changes: "notes"), .type(Self.earlierDay, in: "day", changes: "day"),
            .type(unit.fromReference(100).text(upTo: 0), in: "weight", changes: "weight"),
        ]
        return FormCase("Photo", form.initial, edits) { form.action(photo.id, path: photo.photoUrl, from: &$0) }
    }

    private func medication() -> FormCase {
        var medication = Medication(id: UUID(), name: text(), startedOn: date())
        medication.dose = maybe(text())
        medication.timesPerDay = maybe(pick(1...4))
        medication.endedOn = maybe(today.advanced(by: isOdd ? 9000 : 30))
        let edits: Edits = [
            .type("Edited", in: "name", changes: "name"), .type("Edited", in: "dose", changes: "dose"),
            .type("6", in: "times-per-day", changes: "times_per_day"),
            .type(Self.earlierDay, in: "started-on", changes: "started_on"),
            .type("2027-01-01", in: "ended-on", changes: "ended_on"),
        ]
        return FormCase("Medicine", MedicationForm.form(of: medication, today: today), edits) { [medication] in
            MedicationForm.action(from: &$0, id: medication.id, replacing: medication, today: today)
        }
    }

    private func profile(in context: PatientContext) -> [FormCase] {
        let form = ProfileForm(context)
        let details: Edits = [
            .type("Edited", in: "name", changes: "display_name"),
            .type("1960-06-06", in: "birth-date", changes: "birth_date"),
            .choose("female", in: "gender", changes: "gender", "reference_sex"),
            .choose("very_active", in: "activity", changes: "activity_level"),
            .choose("on", in: "pregnancy", changes: "conditions"),
        ]
        let preferences: Edits = [
            .type("Europe/Paris", in: "time-zone", changes: "time_zone"),
            .choose("uk", in: "region", changes: "region"), .choose("on", in: "hides-weight", changes: "hides_weight"),
        ]
        let units: Edits = [
            .choose("kg", in: "unit-weight", changes: "weight"), .choose("L", in: "unit-WATER", changes: "WATER"),
        ]
        return [
            FormCase("Profile", form.initial, details + preferences) { form.details(from: &$0, withPreferences: true) },
            FormCase("Preferences", form.initial, preferences, read: form.preferences),
            FormCase("Units", form.initial, units, read: form.units),
        ]
    }

    private func chartDetails(in context: PatientContext) -> FormCase {
        let stored = ["name": text(), "number": maybe(text())]
        let form = ChartDetailsForm(name: stored["name"]!!, number: stored["number"]!, isUnclaimed: true, in: context)
        let edits: Edits = [
            .type("Edited", in: "name", changes: "name"),
            .type("A-1", in: "record-number", changes: "number"),
            .type("1960-06-06", in: "birth-date", changes: "birth_date"),
        ]
        return FormCase(name: "Chart details", initial: form.initial, edits: edits) { typed in
            try form.details(from: &typed).map { details in
                var profile = details.profile?.action.profile ?? context.profile
                // The name in an unclaimed chart's profile follows the practice's.
                if typed.isEdited("name") { profile.displayName = context.profile.displayName }
                return try differences(
                    stored, ["name": details.label.action.knownAs, "number": details.label.action.recordNumber])
                    + differences(context.profile, profile)
            }
        }
    }

    private func answers() async throws -> [FormCase] {
        let rows: [ReportedAnswer] = try catalog.questions.compactMap(maybe).map {
            try row(["question_number": $0.number, "response_value": pick($0.options).value])
        }
        let questionnaire = try await Questionnaire(context(holding: rows))
        let threads = Array(questionnaire.sections[0].threads.prefix(6))
        let edits: Edits = threads.map { question, _ in
            let number = question.number.description
            return .type(question.choices[0].value, in: number, changes: Double(number)!.description)
        }
        return [
            FormCase("Questions", questionnaire.form, edits) { questionnaire.changes(to: threads, from: &$0) },
            FormCase("Check-in", questionnaire.form, edits) { questionnaire.checkIn(of: threads, from: &$0) },
        ]
    }
}
