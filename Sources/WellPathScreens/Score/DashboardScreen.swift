/// The overall score and its pillars.
package struct DashboardScreen: Sendable {
    package let overall: ScoreRow?
    package let pillars: [(pillar: Pillar, score: ScoreRow?)]
    package let history: LineChart
    package let setup: SetupProgress

    package init(_ context: PatientContext, period: Period) async throws {
        let history = Pending { try await context.historyChart(of: ScoreRow.overallScope, over: period) }
        let setup = Pending { try await SetupProgress(context) }
        let scores = try await context.scores()
        overall = scores[ScoreRow.overallScope]
        pillars = context.catalog.pillars.map { ($0, scores[$0.id]) }
        (self.history, self.setup) = try await (history.value, setup.value)
    }

    /// Each pillar's part in the overall score. Those parts follow coverage, and are equal before there is a score.
    package var allocation: Doughnut {
        let totalCoverage = pillars.sum { $0.score?.coverage ?? 0 }
        let education = Scoring.educationPoints / Double(pillars.count)
        return Doughnut(
            pillars.map { pillar, score in
                let shared = overall?.points == nil ? 0 : Scoring.sharedPoints * (score?.coverage ?? 0) / totalCoverage
                return (pillar.name, shared + education, pillar.color)
            })
    }

    package static func about(_ context: PatientContext) async throws -> [ScoreAboutRow] {
        try await context.backend.fetch(
            Query<ScoreAboutRow>().filter(.isActive, .equals, true).order(by: .displayOrder))
    }
}

/// How far someone has come in setting up. It follows from their data, so they can leave and resume anywhere.
package struct SetupProgress: Sendable {
    package let hasProfile: Bool
    package let questionnaire: Questionnaire
    package let hasMeasurements: Bool
    package let hasLabs: Bool

    init(_ context: PatientContext) async throws {
        let questionnaire = Pending { try await Questionnaire(context) }
        func has(_ type: MarkerType) async throws -> Bool {
            // With no order, the planner may hope to meet one soon by reading everyone's.
            let own = Query<ReadingRow>().filter(.patientId, .equals, context.id).order(by: .localDay, ascending: false)
            return try await !context.backend.fetch(own.filter(.markerType, .equals, type.rawValue).page(limit: 1))
                .isEmpty
        }
        (hasProfile, hasMeasurements, hasLabs) = (
            context.hasProfile, try await has(.biometric), try await has(.biomarker)
        )
        self.questionnaire = try await questionnaire.value
    }

    package var isComplete: Bool { hasProfile && questionnaire.nextSection == nil && hasMeasurements && hasLabs }
}
