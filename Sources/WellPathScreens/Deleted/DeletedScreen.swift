import Foundation
import WellPathAPI

/// What was deleted lately and can still be restored.
package struct DeletedScreen: Sendable {
    package struct Line: Sendable {
        package let id: UUID
        package let title: String
        /// Its amount and its day, where it has them.
        package let detail: String
        package let daysLeft: Int
    }

    package static let pageSize: Int = 50

    /// The most recently deleted first.
    package let lines: [Line]
    package let hasMore: Bool

    /// A patient sees what they deleted, and staff what their practice did.
    package init(_ context: PatientContext, skipping skipped: Int) async throws {
        let query = Query<DeletedRecord>().filter(.patientId, .equals, context.id).filter(whereNull: .parentId).order(
            by: .deletedAt, ascending: false)
        let rows = try await context.backend.fetch(query.order(by: .id).page(offset: skipped, limit: Self.pageSize + 1))
        hasMore = rows.count > Self.pageSize
        let own = rows.prefix(Self.pageSize).filter { $0.practiceId == context.practice }
        // A blood pressure is deleted and restored as one.
        let pressures = Dictionary(grouping: own.filter { $0.relation == ReadingRow.relation }, by: \.deletedAt).values
            .flatMap {
                BloodPressure.all(
                    among: $0.compactMap {
                        try? JSONDecoder.wellPath.decode(ReadingRow.self, from: Data($0.entry.text.utf8))
                    })
            }
        lines = own.compactMap { row in
            var (title, amount) = Self.describe(row, in: context)
            if let pressure = pressures.first(where: { $0.rows.contains { $0.id == row.id } }) {
                guard pressure.lead.id == row.id else { return nil }
                title = PressureSummary.title
                amount = PressureLine(pressure, in: context).quantity.description
            }
            let day =
                row.entry["localDay"]?.string.flatMap(Day.init) ?? row.entry["local_day"]?.string.flatMap(Day.init)
            return Line(
                id: row.id, title: title,
                detail: [amount, day.map(context.text)].compactMap { $0 }.joined(separator: " · "),
                daysLeft: max(1, DeletedRecord.keptDays - context.day(of: row.deletedAt).distance(to: context.today)))
        }
    }

    private static func describe(_ row: DeletedRecord, in context: PatientContext) -> (title: String, amount: String?) {
        func text(_ column: String) -> String? { row.entry[column]?.string }
        func amount(_ column: String, _ unit: String?) -> String? {
            row.entry[column]?.number.map { Quantity(parts: [($0.text(upTo: 3), unit ?? "")]).description }
        }
        switch row.relation {
        case ReadingRow.relation:
            let marker = context.catalog.markers.first { $0.name == text("marker_name") }
            let isHidden = marker.map(context.hides) ?? false
            return (
                marker.map(context.name(of:)) ?? text("marker_name") ?? "Result",
                isHidden ? nil : amount("marker_value", text("marker_unit")?.withSuperscripts)
            )
        case TextResultRow.relation: return (text("marker_name") ?? "Result", text("value_text"))
        case EntryRow.relation:
            return (
                text("field_id").flatMap(context.catalog.tracking.tracker)?.name ?? "Entry",
                amount("field_value", text("unit"))
            )
        case OwnTracker.relation: return (text("name") ?? "Tracker", "Your own tracker, with its entries")
        case FoodLog.relation: return (text("food_name") ?? "Food", "Food")
        case Activity.relation: return (text("name") ?? "Workout", "Workout")
        case Medication.relation: return (text("name") ?? "Medication", text("dose") ?? "Medication")
        case OwnFood.relation: return (text("name") ?? "Food", "Your own food")
        case DocumentRow.relation: return (text("title") ?? "Document", "Document")
        case ProgressPhoto.relation: return ("Progress photo", nil)
        case Allergy.relation: return (text("substance") ?? "", "Allergy")
        case Vaccine.relation: return (text("name") ?? "", "Vaccine")
        case FamilyIllness.relation: return (text("name") ?? "", "Family history")
        case ScreeningRow.relation: return ("Screening", text("screening_id"))
        case Contact.relation: return (text("value") ?? "", "Contact details")
        case AnswerRow.relation: return ("Answer", text("response_text"))
        default:
            return (text("name") ?? text("condition").flatMap(Condition.init(rawValue:))?.title ?? "Condition", nil)
        }
    }
}
