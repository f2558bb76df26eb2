import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

extension SaveProfile: RevisableAction {
    package func stored(for patient: UserID, on connection: Connection) throws -> SaveProfile? {
        guard let profile: Profile = try connection.lockedRow(where: "id = \(patient)") else { return nil }
        let periods = try connection.all(
            ConditionPeriod.self, "select * from public.patient_conditions where patient_id = \(patient)")
        let today = try connection.clock(of: patient).today
        return SaveProfile(profile: profile, conditions: Array(profile.person(with: periods).conditions(on: today)))
    }

    package func apply(for patient: UserID, on connection: Connection) throws {
        guard let old: Profile = try connection.lockedRow(where: "id = \(patient)") else {
            throw DomainError(.missing, "This account no longer exists.")
        }
        try PatientTable(Profile.relation, of: patient, on: connection)
            .update(patient.uuid, from: old.values, to: profile.values)
        guard let conditions else { return }

        let today = try connection.clock(of: patient).today
        let current = Set(try stored(for: patient, on: connection)?.conditions ?? [])
        for condition in Set(conditions).subtracting(current) {
            try connection.run(
                """
                insert into public.patient_conditions (patient_id, condition, started_on)
                values (\(patient), \(condition.rawValue), \(condition.isPassing ? today : nil))
                """)
        }
        for condition in current.subtracting(conditions) {
            let holdsToday: SQL = """
                patient_id = \(patient) and condition = \(condition.rawValue) and daterange(started_on, ended_on, '[]') @> \(today)::date
                """
            // A period that began before today is closed, so that its readings stay set aside. Any other is withdrawn.
            try connection.run([
                "update public.patient_conditions set ended_on = \(today.advanced(by: -1)) where \(holdsToday) and started_on < \(today)",
                "delete from public.patient_conditions where \(holdsToday)",
            ])
        }
    }
}

extension SaveRiskDetails: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        let profile: Profile? = try connection.lockedRow(where: "id = \(patient)")
        let today = try connection.clock(of: patient).today
        try checkRiskDetails(
            country: country, diabetesAge: diabetesAge, age: profile?.birthDate.map(today.years(since:)))
        try PatientTable(Profile.relation, of: patient, on: connection)
            .update(patient.uuid, [("country", "\(country)"), ("diabetes_age", "\(diabetesAge)")])
    }
}

func checkRiskDetails(country: String?, diabetesAge: Int?, age: Int?) throws {
    guard country.map({ $0.wholeMatch(of: /[A-Z]{2}/) != nil }) ?? true else {
        throw DomainError(.invalid, "Give the country as two capital letters, such as DE.")
    }
    guard diabetesAge.map({ $0 >= 1 && $0 <= age ?? 120 }) ?? true else {
        throw DomainError(.invalid, "The age at diagnosis must be from 1 to the present age.")
    }
}

extension Profile {
    fileprivate var values: [Assignment] {
        get throws {
            [
                ("display_name", "\(displayName)"), ("birth_date", "\(birthDate)"), ("gender", "\(gender?.rawValue)"),
                ("reference_sex", "\(referenceSex?.rawValue)"), ("activity_level", "\(activityLevel?.rawValue)"),
                ("organs", "coalesce(\(organs?.map(\.rawValue))::text[], organs)"), ("time_zone", "\(timeZone)"),
                ("region", "\(region.rawValue)"),
                ("preferred_units", "\(try JSONEncoder.wellPath.text(preferredUnits))"),
                ("hides_weight", "\(hidesWeight)"), ("own_answers", "coalesce(\(ownAnswers), own_answers)"),
            ]
        }
    }
}
