/// Lists whose lines slide aside under a finger to show Delete. The style sheet does the sliding, with no script.
extension Visit {
    /// - Parameters:
    ///   - address: Takes the intent `delete`, and then offers to undo it. `nil` for a line that cannot be deleted.
    ///   - when: Tells lines of the same title apart for a screen reader.
    func deletable(_ row: ListRow, at address: String?, when: String) -> ListRow {
        guard let address, chart == nil else { return row }
        var row = row
        row.swiped = postButton(
            "Delete", to: address, fields: Form(["intent": "delete"]), class: "swiped danger",
            label: "Delete \(row.title), \(when)")
        return row
    }

    /// One that follows from a food or a workout leads there, since deleting it would take more than the line shows.
    func rows(of entries: [EntryLine], returningTo path: String) -> [ListRow] {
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
