import Foundation
import Testing
import WellPathClient

@MainActor struct SessionTests {
    @Test(arguments: ["expiresAt", "accessToken"])
    func `Twenty requests with a stale token share one refresh`(field: String) async throws {
        let phone = try await Phone.signedUp()
        try phone.store.tamper(field, field == "expiresAt" ? 0 as Any : "stale")
        let client = try phone.client()
        try await withThrowingDiscardingTaskGroup { group in
            for _ in 0..<20 { group.addTask { _ = try await client.fetch(Query<Profile>()) } }
        }
        #expect(phone.network.takeRequests().count { $0.mentions("refresh_token") } == 1)
    }

    @Test(arguments: [Network.Fault.badGateway, .hotelLogin, .requestLost, .answerLost])
    func `An outage during a refresh signs nobody out`(fault: Network.Fault) async throws {
        let phone = try await Phone.signedUp()
        try phone.store.tamper("expiresAt", 0)
        let client = try phone.client()
        phone.network.fail(fault)
        #expect(await refusal { _ = try await client.fetch(Query<Profile>()) } != nil)
        phone.network.mend()
        #expect(try await client.fetch(Query<Profile>()).count == 1)
    }

    @Test func `Requests that are cancelled as they end do not hang`() async throws {
        let phone = try await Phone.signedUp()
        let client = try phone.client()
        phone.network.fail(.requestLost)
        for round in 0..<300 {
            let requests = (0..<3).map { _ in Task.detached { try await client.fetch(Query<Profile>()) } }
            try await Task.sleep(for: .microseconds(round * 10))
            for request in requests { request.cancel() }
            for request in requests { await #expect(throws: (any Error).self) { try await request.value } }
        }
    }

    @Test func `A session that the server ended is forgotten`() async throws {
        let phone = try await Phone.signedUp()
        try await phone.elsewhere().signOutOthers()
        #expect(await refusal { _ = try await phone.client().fetch(Query<Profile>()) } == "401 Sign in first.")
        #expect(phone.store.load() == nil)
    }

    @Test func `Signing out ends the session on the server, even with an expired token`() async throws {
        let phone = try await Phone.signedUp()
        try phone.store.tamper("expiresAt", 0)
        try await phone.client().signOut()
        #expect(try await phone.elsewhere().answer(ListDevices()).map(\.device) == ["The WellPath app"])
    }

    @Test func `A record never acts as the next person to sign in`() async throws {
        let (phone, other) = (try await Phone.signedUp(), try await Phone.signedUp())
        let client = try phone.client()
        let record = try await HealthRecord(client: client, folder: phone.folder)
        try await client.signIn(email: other.email, password: given("PASSWORD"))
        try await record.save(LogEntry.protein(30), titled: "Protein")
        try await eventually { !record.isOpen }
        #expect(try await client.protein().isEmpty)
    }

    @Test func `The sign-in model leads from an address to a record, and resumes it`() async throws {
        let phone = try Phone()
        let model = SignInModel(folder: phone.folder, store: phone.store)
        await model.resume()
        (model.address, model.email, model.password) = ("ftp://here", " \(phone.email) ", try given("PASSWORD"))
        await model.signIn()
        #expect(model.problem == "\"ftp://here\" is not a server's address.")
        model.address = try given("SERVER") + "/score?period=year"
        await model.signIn()
        #expect(model.problem == "That email address and password do not match.")
        await model.signUp()
        #expect(model.problem == nil && model.password.isEmpty)

        let relaunched = SignInModel(folder: phone.folder, store: phone.store)
        await relaunched.resume()
        #expect(try #require(relaunched.record).userId == model.record?.userId)
        await relaunched.signOut()
        #expect(relaunched.record == nil && phone.store.load() == nil && phone.files == ["server"])
    }
}

extension SignInModel {
    var record: HealthRecord? { if case .open(let record) = stage { record } else { nil } }
}
