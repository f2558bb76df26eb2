import Foundation
import Synchronization
import Testing
import WellPathClient

/// What `Tests/EndToEnd/swift` sets up.
func given(_ name: String) throws -> String {
    try #require(ProcessInfo.processInfo.environment[name], "pytest runs these tests, with a server")
}

/// Waits for background work. The limit only keeps a failure from hanging.
func eventually(
    isolation: isolated (any Actor)? = #isolation, sourceLocation: SourceLocation = #_sourceLocation,
    _ probe: () async throws -> Bool
) async throws {
    let deadline = ContinuousClock.now + .seconds(60)
    while try await !probe() {
        try #require(ContinuousClock.now < deadline, "it never happened", sourceLocation: sourceLocation)
        try await Task.sleep(for: .milliseconds(20))
    }
}

final class MemoryStore: SessionStore {
    private let saved = Mutex<Session?>(nil)

    func load() -> Session? { saved.withLock { $0 } }
    func save(_ session: Session?) { saved.withLock { $0 = session } }

    /// As if the app had last been open long ago, or its clock were wrong.
    func tamper(_ field: String, _ value: Any) throws {
        var fields = try #require(JSONSerialization.jsonObject(with: JSONEncoder().encode(load())) as? [String: Any])
        fields[field] = value
        save(try JSONDecoder().decode(Session.self, from: JSONSerialization.data(withJSONObject: fields)))
    }
}

/// Lets time pass while the app is open.
final class MovableClock: Sendable {
    private let ahead = Mutex<TimeInterval>(0)

    var now: Date { Date() + ahead.withLock { $0 } }
    func move(by seconds: TimeInterval) { ahead.withLock { $0 += seconds } }
}

/// A device: what outlasts a restart of the app, and its network.
struct Phone {
    /// It is about noon in this zone, so no test can run across midnight.
    static let zone = TimeZone(
        identifier: String(format: "Etc/GMT%+d", Int(Date().timeIntervalSince1970) / 3600 % 24 - 12))!
    static var today: Day { Day(Date(), in: zone) }
    static var picture: Data { get throws { try Data(contentsOf: URL(filePath: given("FOLDER") + "/photo.jpg")) } }

    let email: String
    let network = Network()
    let clock = MovableClock()
    let store: MemoryStore
    let folder: URL

    init(email: String = "\(UUID())@example.com".lowercased()) throws {
        (self.email, store) = (email, MemoryStore())
        folder = URL(filePath: try given("FOLDER")).appending(path: UUID().uuidString)
    }

    /// The same device on another network.
    init(sharingDiskWith phone: Phone) { (email, store, folder) = (phone.email, phone.store, phone.folder) }

    static func signedIn(as email: String) async throws -> Phone {
        let phone = try Phone(email: email)
        try await phone.client().signIn(email: email, password: given("PASSWORD"))
        return phone
    }

    static func signedUp() async throws -> Phone {
        let phone = try Phone()
        let client = try phone.client()
        try await client.signUp(email: phone.email, password: given("PASSWORD"))
        var profile = try await client.fetch(Query<Profile>())[0]
        (profile.birthDate, profile.gender, profile.timeZone) = (Day("1980-03-15"), .male, zone.identifier)
        try await client.perform(SaveProfile(profile: profile))
        return phone
    }

    func client() throws -> Client {
        try Client(
            url: #require(URL(string: given("PROXY") + "/")), anonKey: given("KEY"), store: store, transport: network)
    }

    /// The same person on another device, whose network is sound.
    func elsewhere() async throws -> Client { try await Self.signedIn(as: email).client() }

    /// Starts the app, with nothing but what is on the device.
    /// - Parameter later: Seconds that its clock is ahead.
    @MainActor func launch(
        later: TimeInterval = 0, patience: Duration = .seconds(60), heartbeat: Duration = .seconds(25)
    )
        async throws -> HealthRecord
    {
        var timing = HealthRecord.Timing()
        (timing.patience, timing.heartbeat, timing.clock) = (patience, heartbeat, { [clock] in clock.now + later })
        timing.retry = .milliseconds(20)...(.milliseconds(200))
        return try await HealthRecord(client: try client(), folder: folder, timing: timing)
    }

    var files: [String] {
        (FileManager.default.subpaths(atPath: folder.path) ?? []).filter {
            (try? folder.appending(path: $0).resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true
        }
    }
}

extension LogEntry {
    static func protein(_ grams: Double, id: UUID = UUID()) -> LogEntry {
        LogEntry(id: id, entry: EntryDraft(fieldId: "FIELD_PROTEIN_GRAMS", fieldValue: grams))
    }
}

extension Backend {
    func entries(_ field: String = "FIELD_PROTEIN_GRAMS") async throws -> [EntryRow] {
        try await fetchAll(Query<EntryRow>().filter(.fieldId, .equals, field).order(by: .recordedAt))
    }

    func protein() async throws -> [Double] { try await entries().map(\.fieldValue).sorted() }
}

extension Load<[Double]> {
    static var protein: Load { Load("protein") { try await $0.protein() } }
}

extension Client {
    /// Ends the person's other sessions from here.
    func signOutOthers() async throws {
        for device in try await answer(ListDevices()) where !device.isCurrent {
            try await perform(SignOutDevice(id: device.id))
        }
    }
}

func refusal(isolation: isolated (any Actor)? = #isolation, of work: () async throws -> Void) async -> String? {
    do {
        try await work()
        return nil
    } catch {
        return (error as? BackendError).map { "\($0.status) \($0.message)" } ?? "\(error)"
    }
}
