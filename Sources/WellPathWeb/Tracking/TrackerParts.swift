import Foundation

// The pieces that the tracking pages share.

extension MetricChart {
    /// The figure, the dates and the drawing.
    func html(_ title: String, controls: HTML = "") -> HTML {
        let number: HTML = headline.map(figure) ?? #"<span class="figure none">No data</span>"#
        let head: HTML = """
            <div class="chart-top"><div><p class="caption">\(caption)</p><p>\(number)</p>\
            <p class="note">\(window.title)</p></div>\(controls)</div>
            """
        let empty = "Nothing is logged for \(window.span == .day ? "this day" : "these days")."
        return """
            <div class="chart">\(head)\
            \(type == .horizontalBars && headline != nil ? "" : plot.html(title, whenEmpty: empty))</div>
            """
    }

    /// Every metric with its colour and figure, each leading to its own page.
    /// Horizontal bars are drawn here, longest first.
    func legend(of tracker: Tracker, _ choice: ChartChoice) -> HTML {
        let isRanked = type == .horizontalBars && headline != nil
        let rows = (isRanked ? summaries.sorted { $0.fraction > $1.fraction } : summaries).html { summary in
            let swatch: HTML = #"<span class="swatch"></span>"#
            return """
                <li class="\((summary.fill ?? .tint).className)">\
                <a href="\(choice.link("\(tracker.path)/metrics/\(summary.metric.id)"))">\
                \(if: summary.fill != nil, swatch)<span>\(summary.metric.name)</span>\
                <b>\(summary.quantity?.description ?? "–")</b>\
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
    func aboutCard(_ about: Tracker.About, notFor: [Condition]) -> HTML {
        prose(paragraphs(of: about, notFor: notFor).map { ($0, $1) })
    }

    /// When tracking takes over from the person's own answer.
    func trackingRule(of question: Question) -> String {
        if question.tracked?.as == .ever { return "Answered by your first entry." }
        if catalog.trackers(answering: question).contains(where: \.isFood) {
            return "Answered from tracking once 7 of the last 28 days are marked complete."
        }
        return question.tracked?.as == .dailyMean
            ? "Answered from tracking once 7 of the last 28 days are logged."
            : "Answered from tracking from 28 days after your first entry. A day without one counts as none."
    }

    /// A frame in the tracker's colour, whose way back leads to the tracker.
    func page(_ title: String, under tracker: Tracker, back: String? = nil, _ content: HTML) -> Page {
        Page(
            title: title, section: .browse, back: (back ?? tracker.path, tracker.name),
            tint: pillar(of: tracker)?.color ?? "accent", content: content)
    }
}

extension TrackerStatus {
    var html: HTML {
        let notes = [goalText, streak].compactMap { $0 }.joined(separator: " · ")
        return """
            <p>\(current.map(figure) ?? #"<span class="figure none">Nothing yet</span>"#)</p>\(progress.html(bar))\
            \(if: !notes.isEmpty, #"<p class="note">\#(notes)</p>"#)\(supportNote)
            """
    }

    var supportNote: HTML { support.html { #"<p class="notice appointment">\#($0)</p>"# } }
}

extension EntryLine {
    var listRow: ListRow {
        let notes = notes.html { #"<span class="reason">\#($0)</span>"# }
        return ListRow(
            path: origin.map { $0.kind.path(of: $0.id) } ?? "/entries/\(id.sqlText)", title: amount,
            detail: "\(([when] + facts).joined(separator: " · "))\(notes)")
    }
}

extension EntryOrigin {
    func path(of id: UUID) -> String { "\(self == .food ? "/food/log" : "/workouts")/\(id.sqlText)" }
}
