/// Lists whose lines slide aside under a finger to show Delete. The style sheet does the sliding, with no script.
extension Visit {
    /// - Parameters:
    ///   - address: Takes the intent `delete`, and then offers to undo it. `nil` for a line that cannot be deleted.
    ///   - when: Tells lines of the same title apart for a screen reader.
    func deletable(_ row: ListRow, at address: String?, when: String) -> HTML {
        guard let address, chart == nil else { return row.html }
        let delete = postButton(
            "Delete", to: address, fields: Form(["intent": "delete"]), class: "swiped danger",
            label: "Delete \(row.title), \(when)")
        let end: String = "</li>"
        return HTML(rewritten: row.html.text.dropLast(end.count) + delete.text + end)
    }

    /// One that follows from a food or a workout leads there, since deleting it would take more than the line shows.
    func rows(of entries: [EntryLine], returningTo path: String) -> [HTML] {
        entries.map { line in
            let own = line.origin == nil ? "/entries/\(line.id.sqlText)".adding("return", path) : nil
            let notes = line.notes.html { #"<span class="reason">\#($0)</span>"# }
            let row = ListRow(
                path: line.origin.map { $0.kind.path(of: $0.id) } ?? own, title: line.amount,
                detail: "\(([line.when] + line.facts).joined(separator: " · "))\(notes)")
            return deletable(row, at: own, when: line.when)
        }
    }
}

/// Nothing at all when there are no rows.
func swipeList(_ title: String? = nil, _ rows: [HTML], note: String? = nil) -> HTML {
    guard !rows.isEmpty else { return "" }
    return """
        <section class="group">\(title.html { "<h2>\($0)</h2>" })<ul class="list">\(rows)</ul>\(noteLine(note))</section>
        """
}
