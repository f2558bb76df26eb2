import Charts
import SwiftUI
import WellPathClient

/// The chart factory: a tracker's chart of any type, as rows of a list.
struct MetricChartView: View {
    let chart: MetricChart
    let title: String

    var body: some View {
        Figure(caption: chart.caption, quantity: chart.headline)
        switch chart.type {
        case .horizontalBars:
            Each(chart.summaries.sorted { $0.fraction > $1.fraction }) { summary in
                ProgressView(value: summary.fraction) { legend(summary) }
            }
        case .verticalBars, .stackedBars, .line, .area, .rangeBars, .heatMap, .sleepStages:
            PlotView(plot: chart.plot, title: title)
            if chart.summaries.count > 1 { Each(chart.summaries) { legend($0) } }
        }
    }

    private func legend(_ summary: MetricChart.Summary) -> some View {
        HStack {
            if let fill = summary.fill, chart.type != .horizontalBars { Swatch(style: fill.style) }
            Row(summary.metric.name, value: summary.quantity?.description ?? "–")
        }
    }
}

/// A score's or a marker's history.
struct HistorySection: View {
    let chart: LineChart
    @Binding var period: Period

    var body: some View {
        Section("History") {
            Picker("Period", selection: $period) { ForEach(Period.allCases, id: \.self) { Text($0.title).tag($0) } }
                .pickerStyle(.segmented)
            PlotView(plot: chart.plot, title: "History")
        }
    }
}

struct DoughnutSection: View {
    let title: String
    let doughnut: Doughnut

    var body: some View {
        Section(title) {
            Chart {
                ForEach(Array(doughnut.slices.enumerated()), id: \.offset) { _, slice in
                    SectorMark(angle: .value("Share", slice.share), innerRadius: .ratio(0.6), angularInset: 1)
                        .foregroundStyle(Color(pillar: slice.color))
                }
            }
            .frame(height: 180).accessibilityHidden(true)
            Each(doughnut.slices) { slice in
                HStack {
                    Swatch(style: AnyShapeStyle(Color(pillar: slice.color)))
                    Row(slice.label, value: slice.share.percentText)
                }
            }
        }
    }
}

/// D, W, M, 6M and Y, and the way to earlier pages.
struct WindowPicker: View {
    let window: ChartWindow
    var among: [Span] = Span.allCases
    let choose: (Span, _ page: Int) -> Void

    var body: some View {
        Picker("Span", selection: Binding(get: { window.span }, set: { choose($0, 0) })) {
            ForEach(among, id: \.self) { Text($0.rawValue).accessibilityLabel($0.spoken).tag($0) }
        }
        .pickerStyle(.segmented)
        Pager(title: window.title, page: window.page) { choose(window.span, $0) }
    }
}

/// Page 0 is the present.
struct Pager: View {
    let title: String
    let page: Int
    let turn: (Int) -> Void

    var body: some View {
        HStack {
            Button("Earlier", systemImage: "chevron.left") { turn(page + 1) }
            Text(title).frame(maxWidth: .infinity)
            Button("Later", systemImage: "chevron.right") { turn(page - 1) }.disabled(page == 0)
        }
        .labelStyle(.iconOnly).buttonStyle(.bordered)
    }
}

extension Span {
    fileprivate var spoken: String {
        switch self {
        case .day: "Day"
        case .week: "Week"
        case .month: "Month"
        case .halfYear: "Six months"
        case .year: "Year"
        }
    }
}
