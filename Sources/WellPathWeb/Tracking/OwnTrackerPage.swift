import Foundation
import HTTPServer
import WellPathAPI
import WellPathScreens

/// Making, renaming and deleting a tracker of one's own.
struct OwnTrackerPage {
    let request: PageRequest

    /// - Parameter tracker: `nil` makes one.
    func edit(_ tracker: Tracker?) async throws -> Response {
        let old = request.context.ownTrackers.first { $0.key == tracker?.key }
        guard tracker == nil || old != nil else { throw NotFound() }
        var form = OwnTrackerForm.form(of: old)
        if let old, request.intent == "delete" {
            if await request.save(DeleteTracker(id: old.id), from: &form) { return request.redirect(to: .today, .gone) }
        } else if request.isSubmitting {
            form = request.form
            let action = OwnTrackerForm.action(from: &form, id: request.requestID, replacing: old)
            if let action, await request.save(action, from: &form) {
                return request.redirect(to: .tracker(action.tracker.key), .saved)
            }
        }
        return draw(old, form)
    }

    private func draw(_ old: OwnTracker?, _ form: Form) -> Response {
        let fields: HTML = """
            \(HTML.requestInput)\(form.fields(OwnTrackerForm.controls(isNew: old == nil)))\(submit(old == nil ? "Make tracker" : "Save"))
            """
        let deletion = old.html {
            request.deletion(
                "Delete this tracker",
                warning:
                    "“\($0.name)” and all of its entries are deleted. You can restore them from Settings for \(DeletedRecord.keptDays) days."
            )
        }
        let lead: HTML =
            #"<p class="lead">It gets charts, a goal and a reminder like any other, and never changes your score.</p>"#
        return request.show(
            Page(
                title: old == nil ? "Make your own tracker" : "Edit tracker", section: .browse,
                back: old.map { (.tracker($0.key), $0.name) } ?? (.browse, "Browse"),
                content: narrow("\(if: old == nil, lead)\(card(nil, request.element(form, fields)))\(deletion)")),
            form: form)
    }
}
