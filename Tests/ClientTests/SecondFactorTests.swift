import Testing
import WellPathClient

@MainActor struct SecondFactorTests {
    @Test func `Nothing opens until the right code is given`() async throws {
        let phone = try Phone(email: given("EMAIL"))
        let model = SignInModel(folder: phone.folder, store: phone.store)
        (model.address, model.email, model.password) = (try given("SERVER"), phone.email, try given("PASSWORD"))
        await model.signIn()
        #expect(phone.store.load()?.needsCode == true)
        #expect(await refusal { _ = try await phone.client().fetch(Query<Profile>()) }?.hasPrefix("403") == true)
        model.code = "wrong"
        await model.verify()
        #expect(model.problem != nil && model.record == nil)
        model.code = try given("CODE")
        await model.verify()
        #expect(try await #require(model.record).client.fetch(Query<Profile>()).count == 1)
        #expect(phone.store.load()?.needsCode == false)
    }
}
