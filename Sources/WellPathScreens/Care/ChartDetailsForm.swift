import WellPathAPI

/// A practice's name and number for a patient and, until the patient claims the chart, their profile.
package struct ChartDetailsForm: Sendable {
    private typealias Field = ChartForm.Field

    package struct Details: Sendable {
        package let label: Revision<ChartLabel>
        /// `nil` where the profile is to be left alone.
        package let profile: Revision<SaveProfile>?
    }

    private let name: String
    private let number: String?
    private let isUnclaimed: Bool
    private let context: PatientContext

    package init(name: String, number: String?, isUnclaimed: Bool, in context: PatientContext) {
        self.name = name
        self.number = number
        self.isUnclaimed = isUnclaimed
        self.context = context
    }

    package var initial: Form {
        var form = Form([
            Field.name: name, Field.number: number ?? "", Field.birthDate: context.profile.birthDate?.description ?? "",
            Field.gender: context.profile.gender?.rawValue ?? "",
        ])
        for condition in context.conditions { form[condition.rawValue] = "on" }
        return form.editing()
    }

    package func details(from form: inout Form) -> Details? {
        let name = form.value(of: Field.name, stored: name) { form, _ in ChartForm.name(from: &form) }
        let number = form.value(of: Field.number, stored: number) { form, _ in ChartForm.number(from: &form) }
        let isProfileEdited = form.isEdited([Field.birthDate, Field.gender] + Condition.allCases.map(\.rawValue))
        if isProfileEdited, !isUnclaimed {
            form.reject(
                nil,
                """
                Nothing was saved. The patient has claimed this chart, so only they can change their date of birth, \
                sex and conditions.
                """)
        }
        var profile = context.profile
        if form.isEdited(Field.name) { profile.displayName = name }
        if form.isEdited(Field.birthDate) { profile.birthDate = form.day(Field.birthDate, notAfter: context.today) }
        if form.isEdited(Field.gender) { profile.gender = ChartForm.gender(from: &form) }
        guard form.isValid, let name else { return nil }
        let savesProfile = isUnclaimed && (isProfileEdited || form.isEdited(Field.name))
        let label = Revision(
            ChartLabel(knownAs: name, recordNumber: number),
            previous: ChartLabel(knownAs: self.name, recordNumber: self.number))
        let change = context.revision(to: profile, conditions: context.conditions(tickedIn: form))
        return Details(label: label, profile: savesProfile ? change : nil)
    }
}
