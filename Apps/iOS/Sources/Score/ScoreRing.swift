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

extension Double {
    /// For a fraction.
    var percentText: String { "\((self * 100).text(places: 0))%" }

    func points(of possible: Double) -> String { "\(text(places: 0)) of \(possible.text(places: 0)) points" }
}
