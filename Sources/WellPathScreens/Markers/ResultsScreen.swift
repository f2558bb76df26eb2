/// The newest result of everything that a person has had measured.
package struct ResultsScreen: Sendable {
    package let sections: [(title: String, lines: [ReadingLine])]

    package init(_ context: PatientContext) async throws {
        let lines = try await context.currentReadings().map { ReadingLine($0, in: context) }
        let known = context.markerSections { !context.hides($0) }.map { section in
            (
                title: section.group.name,
                lines: section.markers.compactMap { marker in lines.first { $0.marker?.key == marker.key } }
            )
        }
        sections = (known + [("Other tests", lines.filter { $0.marker == nil })]).filter { !$0.lines.isEmpty }
    }
}
