/// The newest result of everything measured.
struct ResultsPage {
    let visit: Visit

    func show() async throws -> Response {
        let context = visit.context
        let sections = try await ResultsScreen(context).sections
        let actions: HTML = """
            \(button("Add a lab report", to: "/add/labs"))\
            \(button("Add measurements", to: "/add/measurements", isQuiet: true))
            """
        let views: HTML = """
            \(button("Flow sheet", to: FlowSheetPage.path, isQuiet: true))\
            \(button("Visit report", to: VisitReportPage.path, isQuiet: true))
            """
        let groups = sections.html { title, lines in list(title, lines.map { $0.summaryRow(in: context) }) }
        let body: HTML =
            sections.isEmpty
            ? emptyState(
                .lab, "No results yet",
                "Add a lab report or a blood pressure, and it is charted and explained here.",
                actions: "\(actions)\(button("Import a file", to: ImportsPage.uploadPath, isQuiet: true))")
            : """
            <div class="actions">\(actions)\(if: visit.chart == nil, views)</div><div class="flow">\(groups)</div>
            """
        return visit.show(Page(title: "Results", section: .results, content: "\(context.noticeCards())\(body)"))
    }
}
