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

extension MetricChart {
    /// The figure, the dates and the drawing.
    func html(_ title: String, controls: HTML = "") -> HTML {
        let number: HTML = headline.map(figure) ?? #"<span class="figure none">No data</span>"#
        let head: HTML = """
            <div class="chart-top"><div><p class="caption">\(caption)</p><p>\(number)</p><p class="note">\(window.title)</p></div>\(controls)</div>
            """
        let empty = "Nothing is logged for \(window.span == .day ? "this day" : "these days")."
        return
            #"<div class="chart">\#(head)\#(type == .horizontalBars && headline != nil ? "" : plot.html(title, whenEmpty: empty))</div>"#
    }

    /// Every metric with its colour and figure, each leading to its own page. Horizontal bars are drawn here, longest first.
    func legend(of tracker: Tracker, _ choice: ChartChoice) -> HTML {
        let isRanked = type == .horizontalBars && headline != nil
        let rows = (isRanked ? summaries.sorted { $0.fraction > $1.fraction } : summaries).html { summary in
            let swatch: HTML = #"<span class="swatch"></span>"#
            return """
                <li class="\((summary.fill ?? .tint).className)"><a href="\(choice.link("\(tracker.path)/metrics/\(summary.metric.id)"))">\
                \(if: summary.fill != nil, swatch)<span>\(summary.metric.name)</span><b>\(summary.quantity?.description ?? "–")</b>\
                \(Icon.next.html)</a>\(if: isRanked && summary.fraction > 0, bar(summary.fraction))</li>
                """
        }
        return #"<ul class="legend\#(if: isRanked, " ranking")">\#(rows)</ul>"#
    }
}

extension Statistics {
    var html: HTML {
        guard !figures.isEmpty else { return "" }
        let items = figures.html {
            "<div><dt>\($0.title)</dt><dd>\($0.value)\($0.note.html { "<small> \($0)</small>" })</dd></div>"
        }
        return card("Last \(Self.dayCount) days", #"<dl class="statistics">\#(items)</dl>"#)
    }
}

extension Tracker {
    var path: String { "/trackers/\(key)" }
}

extension Screen {
    var path: String { "/screens/\(id)" }
}

extension PatientContext {
    /// A frame in the tracker's colour, whose way back leads to the tracker.
    func page(_ title: String, under tracker: Tracker, back: String? = nil, _ content: HTML) -> Page {
        Page(
            title: title, section: .browse, back: (back ?? tracker.path, tracker.name),
            tint: pillar(of: tracker)?.color ?? "accent", content: content)
    }
}
