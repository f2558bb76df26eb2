import SwiftUI
import WellPathClient

/// Every form of the app is this one sheet.
struct EditorSheet: View {
    @State private var model: EditorModel
    @State private var isDeleting: Bool = false
    @Environment(\.dismiss) private var dismiss: DismissAction

    init(_ model: EditorModel) { _model = State(initialValue: model) }

    var body: some View {
        NavigationStack {
            SwiftUI.Form { fields }
                // A number pad has no key that puts it away.
                .scrollDismissesKeyboard(.interactively)
                .navigationTitle(model.editor?.title ?? "").navigationBarTitleDisplayMode(.inline)
                .toolbar {
                    ToolbarItem(placement: .cancellationAction) { Button("Cancel") { dismiss() } }
                    ToolbarItem(placement: .confirmationAction) {
                        Button("Save") { Task { await save() } }.disabled(model.editor == nil || model.isSaving)
                    }
                }
        }
        .interactiveDismissDisabled(model.hasChanges)
        .confirmationDialog("Delete this?", isPresented: $isDeleting, titleVisibility: .visible) {
            Button("Delete", role: .destructive) { Task { if await model.delete() { dismiss() } } }
        }
        .task { await model.load() }
    }

    @ViewBuilder private var fields: some View {
        if model.editor == nil {
            if case .failed(let advice) = model.source.state { Problem(advice) } else { ProgressView() }
        }
        Each(model.form.problems) { Problem($0.message) }
        if model.editor?.needsPicture == true { PictureChooser(picture: $model.picture) }
        // Rows are known by their field, so that one which opens out does not take the keyboard from the next.
        ForEach(model.groups, id: \.controls.first?.field) { group in
            Section {
                ForEach(group.controls, id: \.field) { ControlRow(control: $0, form: $model.form) }
            } header: {
                if let title = group.title { Text(title) }
            } footer: {
                if let note = group.note { Text(note) }
            }
        }
        if model.editor?.removal != nil { Button("Delete", role: .destructive) { isDeleting = true } }
    }

    private func save() async {
        if await model.save() { return dismiss() }
        AccessibilityNotification.Announcement(model.form.problems.map(\.message).joined(separator: " ")).post()
    }
}
