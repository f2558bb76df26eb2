import Foundation
import HTTPServer
import Postgres
import WellPathAPI
import WellPathAccounts
import WellPathCore
import WellPathScreens
import WellPathStore

/// A practice's name and number for a patient, and the end of their sharing.
struct DetailsPage {
    private typealias Field = ChartForm.Field

    /// The class of SQLSTATE codes for a broken constraint.
    private static let constraintViolations: String = "23"

    let request: PageRequest
    let chart: StaffView
    let practice: Practice

    private var context: PatientContext { request.context }

    func show() async throws -> Response {
        let details = ChartDetailsForm(
            name: chart.consent.knownAs, number: chart.consent.recordNumber, isUnclaimed: chart.isUnclaimed, in: context
        )
        var form = request.form(startingFrom: details.initial)
        if request.isSubmitting, ["delete", "release"].contains(form["intent"]) {
            try await form["intent"] == "delete"
                ? practice.deleteChart(context.userID) : practice.release(chart.access)
            return request.redirect(to: .patients, .released)
        }
        if request.intent == "clinician" {
            try await context.backend.perform(SetClinician(clinicianId: UUID(uuidString: request.form["clinician"])))
            return request.redirect(to: .overview, .saved)
        }
        if request.isSubmitting, let given = details.details(from: &form) {
            do {
                try await practice.label(chart.access, as: given.label, details: given.profile)
                return request.redirect(to: .overview, .saved)
            } catch let error as DomainError where error.kind == .duplicate {
                form.reject(Field.number, error.message)
            } catch let error as BackendError {
                form.reject(nil, "Nothing was saved. \(error.message)")
            } catch let error as PostgresError where error.code.hasPrefix(Self.constraintViolations) {
                form.reject(nil, "Nothing was saved. \(error.message)")
            }
        }
        return draw(form, clinicians: try await practice.colleagues().filter { $0.role == .clinician })
    }

    private func draw(_ form: Form, clinicians: [Practice.Colleague]) -> Response {
        let isUnclaimed = chart.isUnclaimed
        let conditions: HTML = """
            <fieldset class="field"><legend>Conditions</legend><div class="choices">\
            \(Condition.allCases.html { form.checkbox($0.rawValue, $0.noun) })</div></fieldset>
            """
        let theirs: HTML = """
            <p class="hint">Date of birth and sex are the patient's to give, in their own settings. \
            The questions need them.</p>
            """
        let fields: HTML =
            "\(form.chartFields(withProfile: isUnclaimed))\(isUnclaimed ? conditions : theirs)\(submit("Save"))"
        let release =
            isUnclaimed
            ? request.deletion(
                "Delete this chart",
                warning: "Do this if the patient withdraws their consent. Everything in the chart is deleted for good.")
            : request.deletion(
                "Stop seeing this patient",
                warning: """
                    They keep their record, with your results and notes. \
                    You would need a new invitation to see it again.
                    """,
                confirm: "Yes, end our access", intent: "release")
        let current = Form(["clinician": chart.consent.clinicianId?.sqlText ?? ""])
        let choice = Control(
            "clinician", "Responsible clinician",
            .menu([("", "Nobody")] + clinicians.map { ($0.id.sqlText, $0.staffName) }),
            hint: "They are told first of a critical value.")
        let responsible = card(
            nil, request.element(current, "\(current.field(choice))\(submit("Assign", intent: "clinician"))"))
        let content: HTML = narrow(
            "\(card(nil, request.element(form, fields)))\(responsible)\(if: chart.isClinician, release)")
        return request.show(
            Page(title: "Details", section: .patients, back: (.overview, "Overview"), content: content),
            form: form)
    }
}
