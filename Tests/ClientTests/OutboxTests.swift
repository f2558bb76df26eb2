import Foundation
import Synchronization
import Testing
import WellPathClient

@MainActor struct OutboxTests {
    let phone: Phone
    let record: HealthRecord
    let elsewhere: Client

    init() async throws {
        phone = try await Phone.signedUp()
        (record, elsewhere) = (try await phone.launch(), try await phone.elsewhere())
    }

    @Test(arguments: [Network.Fault.requestLost, .answerLost, .badGateway, .hotelLogin])
    func `Writes outlast a restart, and arrive once and in order`(fault: Network.Fault) async throws {
        let id = UUID()
        phone.network.fail(fault)
        try await record.save(LogEntry.protein(10, id: id), titled: "First")
        try await record.save(UpdateEntry(id: id, entry: LogEntry.protein(15).entry), titled: "Second")
        try await record.save(LogEntry.protein(20), titled: "Third")

        let relaunched = try await phone.launch()
        #expect(relaunched.writes.map(\.title) == ["First", "Second", "Third"])
        phone.network.mend()
        await relaunched.send()
        #expect(try await elsewhere.protein() == [15, 20])
        #expect(relaunched.writes.isEmpty && phone.files.isEmpty)
    }

    @Test func `A write whose answer was lost does not undo what was done since`() async throws {
        let id = UUID()
        phone.network.fail(.answerLost)
        try await record.save(LogEntry.protein(10, id: id), titled: "Protein")
        #expect(try await elsewhere.protein() == [10])
        try await elsewhere.perform(DeleteEntry(id: id))
        phone.network.mend()
        await record.send()
        #expect(try await elsewhere.protein().isEmpty && record.writes.isEmpty)
    }

    @Test func `Forty readings with no id of their own arrive once each, through losses and restarts`() async throws {
        let faults: [Network.Fault?] = [.answerLost, nil, .requestLost, .answerLost, .answerLost, nil, nil]
        let turn = Atomic(0)
        phone.network.fail { _ in faults[turn.add(1, ordering: .relaxed).oldValue % faults.count] }
        var record = record
        for weight in 60..<100 {
            let reading = ReadingEntry(
                markerName: "Weight", markerValue: Double(weight), markerUnit: "kg", day: Phone.today)
            try await record.save(RecordReadings(readings: [reading]), titled: "Weight")
            if weight % 7 == 0 { record = try await phone.launch() }
        }
        let running = Task { [record] in await record.run() }
        defer { running.cancel() }
        try await eventually { record.writes.isEmpty }
        let stored = try await elsewhere.fetch(Query<ReadingRow>().filter(.markerName, .equals, "Weight"))
        #expect(stored.map(\.markerValue).sorted() == (60..<100).map(Double.init))
    }

    @Test func `A refusal that comes at once is thrown, and nothing stays`() async throws {
        #expect(
            await refusal { try await record.save(LogEntry.protein(-1), titled: "Bad") }?.contains("Protein") == true)
        #expect(record.writes.isEmpty && phone.files.isEmpty)
    }

    @Test func `A later refusal is shown until it is discarded, and holds up nothing`() async throws {
        phone.network.fail(.requestLost)
        for grams in [10.0, -1, 20] { try await record.save(LogEntry.protein(grams), titled: "\(grams) g") }
        phone.network.mend()
        await record.send()
        #expect(try await elsewhere.protein() == [10, 20])

        let relaunched = try await phone.launch()
        #expect(relaunched.writes.map(\.title) == ["-1.0 g"])
        #expect(relaunched.writes[0].refusal?.contains("Protein") == true)
        try await relaunched.discard(relaunched.writes[0])
        #expect(relaunched.writes.isEmpty && phone.files.isEmpty)
    }

    @Test func `A write on which the server keeps failing is set aside, and can be tried again`() async throws {
        phone.network.fail(.serverError) { $0.mentions(#""field_value":10"#) }
        for grams in [10.0, 20] { try await record.save(LogEntry.protein(grams), titled: "\(grams) g") }
        #expect(try await elsewhere.protein().isEmpty)
        for _ in 0..<3 { await record.send() }
        #expect(try await elsewhere.protein() == [20])
        #expect(record.writes.map(\.refusal) == ["Something went wrong."])
        phone.network.mend()
        try await record.retry(record.writes[0])
        #expect(try await elsewhere.protein() == [10, 20])
    }

    @Test func `Saving does not wait for a slow server`() async throws {
        let record = try await phone.launch(patience: .zero)
        phone.network.holdAnswer { $0.mentions("log_entry") }
        try await record.save(LogEntry.protein(10), titled: "Protein")
        try await eventually { phone.network.isHolding }
        #expect(record.writes.count == 1)
        phone.network.release()
        try await eventually { record.writes.isEmpty }
    }

    @Test func `An entry keeps the time at which it was made`() async throws {
        phone.network.fail(.requestLost)
        try await phone.launch(later: -86_400).save(LogEntry.protein(10), titled: "Protein")
        phone.network.mend()
        await (try phone.launch()).send()
        #expect(try await elsewhere.entries().map(\.localDay) == [Phone.today.advanced(by: -1)])
    }

    @Test func `A photo waits with its picture`() async throws {
        let id = UUID()
        phone.network.fail(.answerLost)
        let photo = SavePhoto(id: id, photoUrl: SavePhoto.path(of: id, ownedBy: record.userId), day: Phone.today)
        try await record.save(photo, picture: Phone.picture, titled: "Photo")
        phone.network.mend()
        await (try phone.launch()).send()
        let photos = try await elsewhere.fetch(Query<ProgressPhoto>())
        #expect(photos.map(\.id) == [id] && phone.files.isEmpty)
        #expect(try await elsewhere.picture(of: photos[0]).starts(with: [0xFF, 0xD8]))
    }

    @Test func `A damaged file is reported, and the rest are sent`() async throws {
        phone.network.fail(.requestLost)
        try await record.save(LogEntry.protein(10), titled: "Protein")
        try Data("torn".utf8).write(to: phone.folder.appending(path: phone.files[0]))
        try await record.save(LogEntry.protein(20), titled: "Protein")
        phone.network.mend()
        let relaunched = try await phone.launch()
        await relaunched.send()
        try await relaunched.retry(try #require(relaunched.writes.first))
        #expect(relaunched.writes.map(\.refusal) == ["Its file on this device is damaged."])
        #expect(try await elsewhere.protein() == [20])
    }
}
