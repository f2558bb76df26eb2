import HTTPServer
import WellPathAPI
import WellPathFiles
import WellPathScreens

/// The newest result of everything measured.
struct ResultsPage {
    let request: PageRequest

    private var filter: ResultGlance.Filter? { request.query["show"].flatMap(ResultGlance.Filter.init) }

    func show() async throws -> Response {
        let recent = ChildTask { [context = request.context] in try await context.recentResults() }
        let screen = try await ResultsScreen(request.context)
        return draw(screen, screen.glances(from: try await recent.value, in: request.context))
    }

    private func filters(_ screen: ResultsScreen, _ glances: [String: ResultGlance]) -> HTML {
        let lines = screen.sections.flatMap(\.lines).filter { $0.marker?.key != BloodPressure.diastolicKey }
        let sets =
            lines.compactMap { glances[$0.row.markerName]?.filters }
            + screen.textResults.map { $0.filters(on: request.context.today) }
        let links = ResultGlance.Filter.allCases.map { choice in
            (
                "\(choice.title) \(sets.count { $0.contains(choice) })", Route.results.adding("show", choice.rawValue),
                choice == filter
            )
        }
        return
            #"<div class="section-tabs narrow">\#(segments("Show", [("All", .results, filter == nil)] + links))</div>"#
    }

    private func draw(_ screen: ResultsScreen, _ glances: [String: ResultGlance]) -> Response {
        let context = request.context
        func isShown(_ filters: Set<ResultGlance.Filter>?) -> Bool {
            filter.map { filters?.contains($0) == true } ?? true
        }
        let sections = screen.sections.map {
            ($0.title, $0.lines.filter { isShown(glances[$0.row.markerName]?.filters) })
        }.filter { !$1.isEmpty }
        let worded = screen.textResults.filter { isShown($0.filters(on: context.today)) }.map {
            $0.summaryRow(in: context)
        }
        let meanings: [ResultGlance.Filter?: String] = [
            .outOfRange: "The newest result of each of these is outside its range.",
            .new: "These were taken in the last \(ResultGlance.newDays) days.",
            .improved:
                "Each of these is in a better range than the result before it. A change that we know could be chance is left out.",
        ]
        let meaning = filter != nil && sections.isEmpty && worded.isEmpty ? "There are none." : meanings[filter]
        let actions: HTML = """
            \(button("Add a lab report", to: .addLabs))\
            \(button("Add measurements", to: .addMeasurements, isQuiet: true))
            """
        let views: HTML = """
            \(button("Flow sheet", to: .flowSheet, isQuiet: true))\
            \(button("Visit report", to: .visitReport, isQuiet: true))
            """
        let vitals = ListRow(route: .vitals, title: "Overnight vitals", detail: "Each night against the usual range")
        let devices = (screen.hasVitals ? [vitals] : []) + screen.samples.map { $0.summaryRow(in: context) }
        let groups: HTML = """
            \(sections.html { title, lines in list(title, lines.summaryRows(with: screen.pressure, matcher: screen.matcher, glances: glances, in: context)) })\
            \(list("Results in words", worded))\
            \(if: filter == nil, list("From devices", devices))
            """
        let deleted: HTML =
            #"<div class="links">\#(actionLink("Recently deleted", to: .deleted))</div>"#
        let documents = list(
            nil,
            [
                ListRow(
                    route: .history, icon: .heart, title: "Health history",
                    detail: "Allergies, problems, vaccines and more"),
                ListRow(
                    route: .documents, icon: .report, title: "Documents",
                    detail: "Lab reports, letters and imaging reports"),
            ])
        let body: HTML =
            screen.sections.isEmpty && devices.isEmpty && screen.textResults.isEmpty
            ? emptyState(
                .lab, "No results yet",
                "Add a lab report or a blood pressure, and it is charted and explained here.",
                actions: "\(actions)\(button("Import a file", to: .imports, isQuiet: true))")
            : """
            <div class="actions">\(actions)\(if: request.chart == nil, views)</div>\
            \(filters(screen, glances))\(noteLine(meaning))<div class="flow">\(groups)</div>
            """
        return request.show(
            Page(
                title: "Results", section: .results,
                content:
                    "\(context.noticeCards())\(noteLine(context.uncheckedForChild))\(body)\(documents)\(NoticesPage.link(context))\(if: !request.isOwn, deleted)"
            ))
    }
}
