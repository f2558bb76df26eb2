/// What a tracking page's address says about its charts. Every link carries it on, so that a breakdown inherits it.
struct ChartChoice {
    let window: ChartWindow
    /// A unit symbol, if one was asked for.
    let unit: String?

    private let offered: [Span]

    init(_ visit: Visit, defaultSpan: Span = .week, among offered: [Span] = Span.allCases) {
        let query = visit.request.query
        self.offered = offered
        window = ChartWindow(
            offered.first { $0.rawValue == query["span"] } ?? defaultSpan, page: query["page"].flatMap(Int.init) ?? 0,
            in: visit.context)
        unit = query["unit"]
    }

    /// A new span starts again at the present.
    func link(_ path: String, span: Span? = nil, page: Int? = nil, unit: String? = nil) -> String {
        var link = path.adding("span", (span ?? window.span).rawValue)
        if let page = page ?? (span == nil ? window.page : nil), page > 0 { link = link.adding("page", "\(page)") }
        return (unit ?? self.unit).map { link.adding("unit", $0) } ?? link
    }

    func spans(at path: String) -> HTML {
        segments("Period", offered.map { ($0.rawValue, link(path, span: $0), $0 == window.span) })
    }

    /// The arrows to the stretch of time before and after.
    func pager(at path: String) -> HTML {
        func arrow(_ icon: Icon, _ label: String, page: Int) -> HTML {
            #"<a class="arrow" href="\#(link(path, page: page))" aria-label="\#(label)">\#(icon.html)</a>"#
        }
        let later: HTML =
            window.page > 0
            ? arrow(.next, "Later", page: window.page - 1) : #"<span class="arrow">\#(Icon.next.html)</span>"#
        return #"<div class="pager">\#(arrow(.back, "Earlier", page: window.page + 1))\#(later)</div>"#
    }
}
