import Foundation
import Observation
import WellPathAPI
import WellPathScreens

/// One open form. What the person has typed stays, whatever is loaded or refused.
@MainActor @Observable
package final class EditorModel {
    /// A form with more controls than this can be searched. Our choice.
    private static let mostControlsInView: Int = 40

    package let source: Model<LoadedScreen<Editor>> = Model()
    package var picture: Data?
    /// Narrows a long form to the controls that match.
    package var search: String = ""
    package private(set) var isSaving: Bool = false
    /// Rises with each save that is turned back, so that a view can go to `firstProblem` again.
    package private(set) var failedSaves: Int = 0
    /// What the saved values call for. The form stays open to show these.
    package private(set) var notices: [NoticeCard] = []
    /// Whom to talk to, after an entry of a very low mood.
    package private(set) var support: String?
    /// Set once something is saved or deleted.
    package private(set) var receipt: Receipt?

    /// `nil` until something is typed, so that fresher starting values can still replace cached ones.
    private var typed: Form?
    /// What `typed` began as. A newer editor can start differently, as when a form offers the present time.
    private var untouched: Form?
    /// The editor that `typed` was last merged into, which may be newer than the one that was first loaded.
    private var newest: Editor?
    private let edit: Edit
    private let record: HealthRecord
    private let id: UUID = UUID()

    package init(_ edit: Edit, in record: HealthRecord) {
        self.edit = edit
        self.record = record
    }

    package var editor: Editor? { newest ?? source.value?.screen }
    package var hasChanges: Bool {
        guard let typed else { return picture != nil }
        let startingForms = [untouched, editor?.initial].compactMap { $0 }
        let isUntouched = startingForms.contains { typed.filled.elementsEqual($0.filled, by: ==) }
        return picture != nil || !isUntouched
    }
    package var hasSomethingToSay: Bool { !notices.isEmpty || support != nil }
    package var isSearchable: Bool { allGroups.flatMap(\.controls).count > Self.mostControlsInView }

    package var form: Form {
        get { typed ?? editor?.initial ?? Form() }
        set {
            untouched = untouched ?? form
            typed = newValue
        }
    }

    package var groups: [Editor.Group] {
        guard !search.isEmpty, let editor else { return allGroups }
        let found = editor.sections(for: editor.initial).flatMap { group in
            group.controls.filter { "\(group.title ?? "") \($0.label)".matches(search: search) }.map(\.field)
        }
        // A result's unit and range are named after its own field, and come with it.
        return allGroups.map { group in
            let controls = group.controls.filter { control in
                found.contains { control.field == $0 || control.field.hasPrefix($0 + "-") }
            }
            return Editor.Group(title: group.title, controls: controls)
        }.filter { !$0.controls.isEmpty }
    }

    /// The problems that no control in view shows. They go at the top.
    package var generalProblems: [String] {
        let fields = allGroups.flatMap(\.controls).map(\.field)
        return form.problems.filter { !fields.contains($0.field ?? "") }.map(\.message)
    }

    /// The field to scroll to after a save is turned back; `nil` for the top.
    package var firstProblem: String? {
        guard generalProblems.isEmpty else { return nil }
        return allGroups.flatMap(\.controls).map(\.field).first { form.problem(with: $0) != nil }
    }

    private var allGroups: [Editor.Group] {
        let confirmation = Control(Form.confirmation, "It is right as I typed it", .toggle)
        return (form.hasDoubts ? [Editor.Group(controls: [confirmation])] : []) + (editor?.sections(for: form) ?? [])
    }

    package func load() async { await source.load(.editor(edit), from: record) }

    /// - Returns: Whether it is saved, or on its way. If not, the form says why.
    package func save() async -> Bool {
        await submit {
            // The sheet may have been open for a while, and times are judged by the clock.
            guard let editor = await record.loader.cached(.editor(edit))?.value.screen ?? editor else { return false }
            var checked = merged(into: editor)
            if editor.needsPicture, picture == nil { checked.reject(nil, "Choose a photo.") }
            let action = editor.action(id, &checked)
            form = checked
            guard let action else { return false }
            do {
                try await send(action, from: editor)
                return true
            } catch let refusal as BackendError where form.stored != nil {
                // The server may know of a change that this device did not. Then the fields can say what it was.
                if let fresh = try? await record.loader.fresh(.editor(edit)) { form = merged(into: fresh.value.screen) }
                guard form.isStale else { throw refusal }
                return false
            }
        }
    }

    private func merged(into editor: Editor) -> Form {
        untouched = untouched ?? form
        let merged = editor.initial.merging(form)
        newest = editor
        return merged
    }

    private func send(_ action: any Action, from editor: Editor) async throws {
        if let photo = action as? Revision<SavePhoto>, let picture {
            return try await record.save(photo.action, picture: picture, titled: editor.title)
        }
        let context = await record.loader.cached(.context())?.value.context ?? source.value?.context
        let own = editor.known.flatMap { context?.notices(raisedBy: action, besides: $0) } ?? []
        let isSent = try await record.save(all: [action], titled: editor.title, raising: own)
        receipt = Receipt(text: "Saved", isWaiting: !isSent, undo: [])
        guard let context else { return }
        support = context.support(after: action)
        let subjects = own.map(\.subjectId)
        notices = NoticeCard.all(context.adding(own)) { subjects.contains($0.subjectId) }
        // The server sees the whole record, so its word replaces this device's.
        guard isSent, editor.known != nil, let fresh = try? await record.loader.fresh(.context()).value.context else {
            return
        }
        let earlier = context.notices.map(\.noticeKey)
        notices = NoticeCard.all(fresh) { subjects.contains($0.subjectId) || !earlier.contains($0.noticeKey) }
    }

    package func delete() async -> Bool {
        await submit {
            guard let editor, let removal = editor.removal else { return false }
            let isSent = try await record.save(all: [removal], titled: "Delete: \(editor.title)")
            receipt = Receipt(text: "Deleted", isWaiting: !isSent, undo: [])
            return true
        }
    }

    private func submit(_ work: () async throws -> Bool) async -> Bool {
        guard !isSaving else { return false }
        isSaving = true
        defer { isSaving = false }
        do { if try await work() { return true } } catch { form.reject(nil, error.advice) }
        search = ""
        failedSaves += 1
        return false
    }
}
