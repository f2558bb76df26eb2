/// What lies under a tracker: its sections, each child metric, and its whole history.
struct BreakdownPage {
    private static let entriesPerPage: Int = 30

    let visit: Visit
    let tracker: Tracker

    private var context: PatientContext { visit.context }

    /// The sections as tabs. They keep the parent's period, which cannot be changed here.
    func sections() async throws -> Response {
        let (choice, sections) = (ChartChoice(visit), context.sections(of: tracker))
        guard let section = sections.first(where: { $0.id == visit.request.query["section"] }) ?? sections.first else {
            throw NotFound()
        }
        let chart = try await MetricChart(
            context, tracker: tracker, metrics: context.metrics(of: tracker, in: section), type: section.chart,
            unit: context.unit(of: tracker, asked: choice.unit), window: choice.window)
        let tabs = segments(
            "Sections",
            sections.map {
                ($0.name, choice.link("\(tracker.path)/more".adding("section", $0.id)), $0.id == section.id)
            })
        let content: HTML = """
            <div class="wide" data-swipe><div class="section-tabs">\(tabs)</div>\
            \(card(nil, "\(chart.html(section.name))\(chart.legend(of: tracker, choice))"))</div>
            """
        return visit.show(
            context.page("\(tracker.name) in detail", under: tracker, back: choice.link(tracker.path), content))
    }

    func metric(_ id: String) async throws -> Response {
        let all = context.sections(of: tracker).flatMap { section in
            context.metrics(of: tracker, in: section).map { (section, $0) }
        }
        guard let (section, metric) = all.first(where: { $1.id == id }) else { throw NotFound() }
        let (choice, path) = (ChartChoice(visit), "\(tracker.path)/metrics/\(metric.id)")
        let unit = context.unit(of: tracker, asked: choice.unit)
        let chart = try await MetricChart(
            context, tracker: tracker, metrics: [metric], type: section.chart == .line ? .line : .verticalBars,
            unit: unit, window: choice.window)
        let statistics = try await Statistics(context, tracker: tracker, metric: metric, unit: unit)
        let log = button("Log \(tracker.name.lowercased())", to: "\(tracker.path)/log".adding("return", path))
        let content: HTML = """
            <div class="columns reversed top">\
            \(card(nil, "\(choice.spans(at: path))\(chart.html(metric.name, controls: choice.pager(at: path)))"))\
            <div class="stack">\(statistics.html)\(log)</div></div>
            """
        return visit.show(
            context.page(
                metric.name, under: tracker, back: choice.link("\(tracker.path)/more".adding("section", section.id)),
                content))
    }

    func history() async throws -> Response {
        let skipped = visit.skipped
        let (lines, hasMore) = try await context.history(of: tracker, skipping: skipped, limit: Self.entriesPerPage)
        let path = "\(tracker.path)/history"
        let log = button("Log", to: "\(tracker.path)/log".adding("return", path))
        let body: HTML =
            lines.isEmpty
            ? emptyState(.add, "No entries", "Whatever is logged is listed here.", actions: log)
            : #"<div class="actions">\#(log)</div>\#(list(nil, visit.rows(of: lines, returningTo: path)))"#
        let paging = pageLinks(path, skipped: skipped, size: Self.entriesPerPage, hasMore: hasMore)
        return visit.show(context.page("All entries", under: tracker, narrow("\(body)\(paging)")))
    }
}
