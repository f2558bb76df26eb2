import SwiftUI
import WellPathClient

// The small views that all screens share. They use text styles alone, so all follow Dynamic Type.

/// A view for each of some values that have no identity but their place.
struct Each<Element, Content: View>: View {
    private let elements: [Element]
    private let content: (Element) -> Content

    init(_ elements: some Sequence<Element>, @ViewBuilder content: @escaping (Element) -> Content) {
        (self.elements, self.content) = (Array(elements), content)
    }

    var body: some View { ForEach(Array(elements.enumerated()), id: \.offset) { content($0.element) } }
}

struct Row: View {
    let title: String
    private let detail: String?
    private let value: String?

    init(_ title: String, detail: String? = nil, value: String? = nil) {
        (self.title, self.detail, self.value) = (title, detail, value)
    }

    var body: some View {
        LabeledContent {
            Text(value ?? "")
        } label: {
            Text(title)
            if let detail, !detail.isEmpty { Text(detail) }
        }
        .accessibilityElement(children: .combine)
    }
}

/// Opens a form.
struct EditButtonRow: View {
    private let row: Row
    private let edit: Edit
    @Environment(Workspace.self) private var workspace: Workspace

    init(_ title: String, detail: String? = nil, value: String? = nil, opens edit: Edit) {
        (row, self.edit) = (Row(title, detail: detail, value: value), edit)
    }

    var body: some View {
        Button {
            workspace.edit = edit
        } label: {
            row
        }
    }
}

/// Saves with one tap.
struct SaveButton: View {
    private let title: String
    private let action: any Action
    @Environment(Workspace.self) private var workspace: Workspace

    init(_ title: String, saves action: any Action) { (self.title, self.action) = (title, action) }

    var body: some View { Button(title) { workspace.save(action, titled: title) } }
}

/// A large number under its caption.
struct Figure: View {
    let caption: String
    let quantity: Quantity?

    var body: some View {
        VStack(alignment: .leading) {
            Note(caption)
            Text(quantity?.description ?? "Nothing yet").font(.system(.title, design: .rounded, weight: .semibold))
        }
        .accessibilityElement(children: .combine)
    }
}

struct Note: View {
    private let text: String?

    init(_ text: String?) { self.text = text }

    var body: some View { if let text, !text.isEmpty { Text(text).font(.footnote).foregroundStyle(.secondary) } }
}

struct Problem: View {
    private let text: String?

    init(_ text: String?) { self.text = text }

    var body: some View {
        if let text { Label(text, systemImage: "exclamationmark.triangle.fill").foregroundStyle(Color.red) }
    }
}

struct Swatch: View {
    let style: AnyShapeStyle

    var body: some View {
        Image(systemName: "circle.fill").font(.caption).foregroundStyle(style).accessibilityHidden(true)
    }
}

struct Prose: View {
    let paragraphs: [(title: String, text: String)]

    var body: some View { Each(paragraphs) { paragraph in Section(paragraph.title) { Text(paragraph.text) } } }
}

struct Sources: View {
    let sources: [Source]

    var body: some View {
        Section("Sources") {
            Each(sources) { source in
                if let url = source.url.flatMap(URL.init(string:)) {
                    Link(source.title, destination: url)
                } else {
                    Text(source.title)
                }
            }
            Note("Our text is model-written and has not been reviewed by a clinician.")
        }
    }
}

extension [String?] {
    /// Those that are there, on one line.
    var line: String { compactMap { $0 }.joined(separator: " · ") }
}
