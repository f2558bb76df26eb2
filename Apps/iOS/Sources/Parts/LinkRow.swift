import SwiftUI
import WellPathClient

/// A row that leads on, in the colour of the page that it is on unless it has its own.
struct LinkRow: View {
    private let row: Row
    private let route: Destination.Route
    private let color: String?
    @Environment(\.pillarColor) private var inherited: String?

    init(
        _ title: String, detail: String? = nil, value: String? = nil, color: String? = nil, to route: Destination.Route
    ) {
        (row, self.route, self.color) = (Row(title, detail: detail, value: value), route, color)
    }

    var body: some View {
        NavigationLink(value: Destination(route: route, title: row.title, color: color ?? inherited)) {
            HStack {
                if let color { Swatch(style: AnyShapeStyle(Color(pillar: color))) }
                row
            }
        }
    }
}

private struct PillarColorKey: EnvironmentKey {
    static let defaultValue: String? = nil
}

extension EnvironmentValues {
    var pillarColor: String? {
        get { self[PillarColorKey.self] }
        set { self[PillarColorKey.self] = newValue }
    }
}
