import Foundation

/// The forms that change a profile. Each has a `Form` to start from, and reads a filled-in one into an action.
package struct ProfileForm: Sendable {
    package enum Field {
        package static let name: String = "name"
        package static let birthDate: String = "birth-date"
        package static let gender: String = "gender"
        package static let referenceSex: String = "reference-sex"
        package static let activity: String = "activity"
        package static let region: String = "region"
        package static let timeZone: String = "time-zone"
        package static let hidesWeight: String = "hides-weight"
    }

    private let context: PatientContext

    package init(_ context: PatientContext) { self.context = context }

    package var initial: Form {
        let profile = context.profile
        var form = Form([
            Field.name: profile.displayName ?? "", Field.birthDate: profile.birthDate?.description ?? "",
            Field.gender: profile.gender?.rawValue ?? "", Field.referenceSex: profile.referenceSex?.rawValue ?? "",
            Field.activity: profile.activityLevel?.rawValue ?? "", Field.region: profile.region.rawValue,
            Field.timeZone: profile.timeZone, Field.hidesWeight: profile.hidesWeight ? "on" : "",
        ])
        for condition in context.person.conditions(on: context.today) { form[condition.rawValue] = "on" }
        for marker in context.catalog.markers { form[Self.unitField(marker.key)] = context.unit(of: marker).symbol }
        for tracker in trackers { form[Self.unitField(tracker.key)] = context.unit(of: tracker).symbol }
        return form
    }

    /// Those with a choice of unit.
    package var trackers: [Tracker] {
        context.catalog.tracking.screens.flatMap(\.trackers).filter { $0.units.count > 1 && !context.hides($0) }
    }

    package var timeZones: [String] {
        Set(TimeZone.knownTimeZoneIdentifiers + ["UTC", context.profile.timeZone]).sorted()
    }

    package static func unitField(_ key: String) -> String { "unit-\(key)" }

    /// Who the person is. While setting up, the form holds their preferences too.
    package func details(from form: inout Form, withPreferences: Bool) -> SaveProfile? {
        var profile = context.profile
        profile.displayName = form.text(Field.name, limit: 100)
        profile.birthDate = form.day(Field.birthDate, notAfter: context.today)
        if let birth = profile.birthDate, context.today.years(since: birth) < Person.adultAge {
            form.reject(Field.birthDate, "WellPath's ranges are for adults, from age \(Person.adultAge).")
        }
        profile.gender = form.choice(Field.gender, missing: "Choose one. Many lab ranges depend on it.")
        profile.referenceSex = profile.gender == .other ? form.choice(Field.referenceSex) : nil
        profile.activityLevel = form.choice(Field.activity)
        if withPreferences { readPreferences(from: &form, into: &profile) }
        // One that only a newer server knows has no box to tick, and leaving it out would end it.
        let unasked = context.person.conditions(on: context.today).filter { !$0.isKnown }
        let conditions = Condition.allCases.filter { !form[$0.rawValue].isEmpty } + unasked
        return form.isValid ? SaveProfile(profile: profile, conditions: conditions) : nil
    }

    package func preferences(from form: inout Form) -> SaveProfile? {
        var profile = context.profile
        readPreferences(from: &form, into: &profile)
        return form.isValid ? SaveProfile(profile: profile) : nil
    }

    /// Only a unit that differs from the region's is kept, so that the rest follow a later change of region.
    package func units(from form: inout Form) -> SaveProfile? {
        var profile = context.profile
        func read(_ key: String, of subject: some Measured, standard: MarkerUnit) {
            let symbol = form.read(Self.unitField(key)) { (text) throws(InputProblem) in
                guard let unit = subject.unit(spelled: text) else { throw InputProblem("Choose one of the units.") }
                return unit.symbol
            }
            if let symbol { profile.preferredUnits[key] = symbol == standard.symbol ? nil : symbol }
        }
        for marker in context.catalog.markers {
            read(marker.key, of: marker, standard: marker.unit(in: profile.region))
        }
        for tracker in trackers { read(tracker.key, of: tracker, standard: tracker.unit(in: profile.region)) }
        return form.isValid ? SaveProfile(profile: profile) : nil
    }

    private func readPreferences(from form: inout Form, into profile: inout Profile) {
        profile.region = form.choice(Field.region, missing: "Choose a region.") ?? profile.region
        let zone = form.read(Field.timeZone, missing: "Choose a time zone.") { (name) throws(InputProblem) in
            guard TimeZone(identifier: name) != nil else { throw InputProblem("Choose a time zone from the list.") }
            return name
        }
        profile.timeZone = zone ?? profile.timeZone
        profile.hidesWeight = !form[Field.hidesWeight].isEmpty
    }
}
