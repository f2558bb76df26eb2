import Foundation
import Testing
import WellPathClient

struct RowTests {
    let client: Client

    init() async throws { client = try await Phone.signedIn(as: given("EMAIL")).client() }

    @Test func `Every relation has rows, and they decode`() async throws {
        func check<Row: Relation>(_ row: Row.Type) async throws {
            #expect(try await !client.fetch(Query<Row>()).isEmpty, "\(Row.relation)")
        }
        let relations: [any Relation.Type] = [
            Profile.self, ConditionPeriod.self, ReadingRow.self, Current<ReadingRow>.self, AnswerRow.self,
            ReportedAnswer.self, ScoreRow.self, ScoreHistoryRow.self, ItemScoreRow.self, NoticeRow.self, EntryRow.self,
            Rollup.self, TrackerSettings.self, Medication.self, FoodLog.self, Activity.self, DailySummary.self,
            ProgressPhoto.self, LessonProgress.self, Consent.self, AccessRow.self, ClinicianNote.self,
            ClinicianGoal.self, ReadingCorrection.self,
        ]
        for relation in relations { try await check(relation) }
    }

    @Test func `A filter's text stays text, and a date stays its day`() async throws {
        let odd = try await client.fetch(Query<ReadingRow>().filter(.markerName, .equals, "+Odd test"))
        #expect(odd.map { "\($0.localDay) \($0.markerValue)" } == [try given("ODD_DAY") + " 0.5"])
    }

    @Test func `Paging goes past the row limit`() async throws {
        #expect(try await client.fetch(Query<EntryRow>()).count == 1000)
        #expect(
            Set(try await client.fetchAll(Query<EntryRow>().order(by: .id)).map(\.id)).count
                == Int(try given("ENTRIES")))
    }

    @Test func `A photo sent twice is one, and what is no picture is refused`() async throws {
        let (client, id) = (try await Phone.signedUp().client(), UUID())
        let text = await refusal { try await client.addPhoto(Data("words".utf8), id: id, on: Phone.today) }
        #expect(text == "415 That is not a JPEG, PNG or HEIC image.")
        for _ in 0..<2 { try await client.addPhoto(Phone.picture, id: id, on: Phone.today) }
        let photos = try await client.fetch(Query<ProgressPhoto>())
        #expect(photos.map(\.id) == [id])
        #expect(try await client.picture(of: photos[0]).starts(with: [0xFF, 0xD8]))
    }
}
