extension GoalLine {
    var listRow: ListRow {
        ListRow(
            path: marker == nil ? "/trackers/\(goal.subjectKey)" : "/markers/\(goal.subjectKey)", title: title,
            detail: "\(bounds) · \(goal.enteredBy)\(goal.note.html { #"<span class="reason">\#($0)</span>"# })",
            trailing: latest.html {
                "\(figure($0.quantity))\(badge($0.isMet ? "Met" : "Not met", tone: $0.isMet ? .good : .neutral))"
            })
    }
}

extension ClinicianNote {
    func card(in context: PatientContext, more: HTML = "") -> HTML {
        """
        <section class="card remark"><p class="note">\(enteredBy) · \(practiceName) · \(context.text(createdAt))</p>\
        <p class="written">\(body)</p>\(more)</section>
        """
    }
}

extension Medication {
    var line: String { [name, dose, timesPerDay.map { "\($0) a day" }].compactMap { $0 }.joined(separator: ", ") }
}

extension PatientContext {
    var conditionList: String {
        let held = Condition.allCases.filter(person.conditions(on: today).contains)
        return held.isEmpty ? "None given" : held.map(\.noun).joined(separator: ", ")
    }
}
