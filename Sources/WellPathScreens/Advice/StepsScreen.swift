/// What to do next, and what to measure.
package struct StepsScreen: Sendable {
    package struct Step: Sendable {
        package let step: NextStep
        package let pillar: Pillar?
        /// What moves: `LDL Cholesterol`, or `Vegetables`.
        package let subject: String
        package let from: String
        package let to: String
        package let tracker: Tracker?
        package let article: Lesson?
    }

    package let steps: [Step]
    package let isUrgent: Bool
    package let measurements: [(marker: Marker, gap: MissingMeasurement)]

    package init(_ context: PatientContext) async throws {
        let catalog = context.catalog
        let found = try await context.backend.answer(FindNextSteps())
        isUrgent = found.isUrgent
        steps = found.steps.compactMap { step in
            guard let item = CatalogItem(step.itemId, in: context) else { return nil }
            return Step(
                step: step, pillar: catalog.pillar(step.pillarId), subject: item.title, from: item.text(step.from),
                to: item.text(step.to),
                tracker: step.trackerKey.flatMap { try? context.tracker($0) },
                article: step.articleId.flatMap(catalog.lesson))
        }
        measurements = found.measurements.compactMap { gap in catalog.marker(gap.markerKey).map { ($0, gap) } }
    }
}
