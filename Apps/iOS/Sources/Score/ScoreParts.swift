import SwiftUI
import WellPathClient

/// A ring with the points behind it.
struct ScoreRing: View {
    let earned: Double?
    var possible: Double = Scoring.maximum
    var coverage: Double?
    @ScaledMetric(relativeTo: .largeTitle) private var size: CGFloat = 150

    var body: some View {
        let fraction = earned.flatMap { possible > 0 ? $0 / possible : nil }
        let score = fraction.map { ($0 * 100).text(places: 0) }
        VStack {
            ZStack {
                Circle().stroke(.tint, style: StrokeStyle(lineWidth: 14)).opacity(0.15)
                Circle().trim(from: 0, to: CGFloat(fraction ?? 0)).stroke(
                    .tint, style: StrokeStyle(lineWidth: 14, lineCap: .round)
                )
                .rotationEffect(.degrees(-90))
                Text(score ?? "–").font(.system(.largeTitle, design: .rounded, weight: .bold))
                    .accessibilityLabel(score.map { "Score \($0) out of 100" } ?? "No score")
            }
            .frame(width: size, height: size).padding()
            Note(
                [
                    earned?.points(of: possible) ?? "Too little is known for a score",
                    coverage.map { "\($0.percentText) coverage" },
                ].line)
        }
        .frame(maxWidth: .infinity).accessibilityElement(children: .combine)
    }
}

/// Results that call for a clinician. They go above everything else.
struct Notices: View {
    let cards: [NoticeCard]

    var body: some View {
        Each(cards) { card in
            Section {
                Label(card.title, systemImage: "exclamationmark.triangle.fill").font(.headline)
                    .foregroundStyle(card.urgency == .today ? Color.red : Color.orange)
                Each(card.subjects) { Row($0.text, value: $0.date) }
                Each(card.paragraphs) { Text($0) }
                if let line = card.crisisLine { Text(line).font(.headline) }
            }
        }
    }
}

struct ItemRows: View {
    let title: String
    let items: [ItemLine]

    var body: some View {
        if !items.isEmpty { Section(title) { Each(items) { row(for: $0) } } }
    }

    @ViewBuilder private func row(for item: ItemLine) -> some View {
        let (id, type) = (item.row.itemId, item.row.itemType)
        let points = item.showsPoints && item.row.maxPoints > 0 ? item.row.points.points(of: item.row.maxPoints) : nil
        if item.isHidden {
            Row(item.title, value: points)
        } else {
            LinkRow(
                item.title,
                detail: [item.value, item.row.component == .biomarkers ? item.row.label : nil, item.row.reason].line,
                value: points, to: type == .lesson ? .lesson(id) : type == .behavior ? .answer(id) : .marker(id))
        }
    }
}

struct ContributionsSection: View {
    let contributions: Contributions

    var body: some View {
        if let item = contributions.item {
            Section("Counts towards") {
                Note(item.reason)
                Each(contributions.pillars.filter { $0.item.status != .setAside }) { pillar, item in
                    let isShown = contributions.scoredPillars.contains(pillar.id) && item.maxPoints > 0
                    LinkRow(
                        pillar.name, value: isShown ? item.points.points(of: item.maxPoints) : nil, color: pillar.color,
                        to: .pillar(pillar.id))
                }
            }
        }
    }
}

extension Double {
    /// For a fraction.
    var percentText: String { "\((self * 100).text(places: 0))%" }

    func points(of possible: Double) -> String { "\(text(places: 0)) of \(possible.text(places: 0)) points" }
}
