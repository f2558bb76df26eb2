import Foundation

package enum MedicationForm {
    package enum Field {
        package static let name: String = "name"
        package static let dose: String = "dose"
        package static let timesPerDay: String = "times-per-day"
        package static let startedOn: String = "started-on"
        package static let endedOn: String = "ended-on"
    }

    package static func form(of medication: Medication) -> Form {
        Form([
            Field.name: medication.name, Field.dose: medication.dose ?? "",
            Field.timesPerDay: medication.timesPerDay.map(String.init) ?? "",
            Field.startedOn: medication.startedOn.description, Field.endedOn: medication.endedOn?.description ?? "",
        ])
    }

    package static func action(from form: inout Form, id: UUID, today: Day) -> SaveMedication? {
        let name = form.text(Field.name, limit: 100, missing: "Enter its name.")
        let start = form.day(Field.startedOn, notAfter: today)
        let tenYearsOn = today.advanced(by: 3653)
        let end = form[Field.endedOn].isEmpty ? nil : form.day(Field.endedOn, notAfter: tenYearsOn)
        if let start, let end, end < start { form.reject(Field.endedOn, "This is before you started.") }
        let dose = form.text(Field.dose, limit: 100)
        let times = form.number(Field.timesPerDay, within: 1...24)
        if let times, times != times.rounded() { form.reject(Field.timesPerDay, "Enter a whole number.") }
        guard form.isValid, let name, let start else { return nil }
        var medication = Medication(id: id, name: name, startedOn: start)
        medication.dose = dose
        medication.timesPerDay = times.map(Int.init)
        medication.endedOn = end
        return SaveMedication(medication: medication)
    }
}
