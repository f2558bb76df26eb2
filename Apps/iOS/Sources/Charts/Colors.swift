import SwiftUI
import WellPathClient

/// Swift Charts has a `Plot` too.
typealias Plot = WellPathScreens.Plot

extension Color {
    private static let named: [String: Color] = [
        "green": .green, "orange": .orange, "indigo": .indigo, "yellow": .yellow, "cyan": .cyan, "pink": .pink,
        "blue": .blue, "teal": .teal, "brown": .brown,
    ]

    init(pillar name: String) { self = Self.named[name] ?? .gray }
}

extension Tone {
    var color: Color {
        switch self {
        case .good: .green
        case .fair: .orange
        case .poor: .red
        case .neutral: .gray
        }
    }
}

extension Plot.Fill {
    private static let palette: [Color] = [.blue, .orange, .green, .pink, .indigo, .yellow, .teal, .brown]

    var style: AnyShapeStyle {
        switch self {
        case .tint: AnyShapeStyle(.tint)
        case .series(let index): AnyShapeStyle(Self.palette[index % Self.palette.count])
        case .unassigned: AnyShapeStyle(Color.gray)
        case .heat(let level): AnyShapeStyle(TintShapeStyle().opacity(0.12 + 0.22 * Double(level)))
        case .stage(.awake): AnyShapeStyle(Color.orange)
        case .stage(.rem): AnyShapeStyle(Color.cyan)
        case .stage(.deep): AnyShapeStyle(Color.indigo)
        case .stage(.core): AnyShapeStyle(Color.blue)
        case .stage: AnyShapeStyle(Color.teal)
        }
    }
}
