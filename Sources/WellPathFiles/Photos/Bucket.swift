import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

/// The private bucket of progress photos, as one caller sees it. Each person's are in a folder named by their id.
package struct Bucket: Sendable {
    package struct Object: Decodable, Sendable {
        package let id: UUID
        package let name: String
        package let mimetype: String
        package let size: Int
        package let etag: String
        package let createdAt: Date
        package let updatedAt: Date
    }

    package enum Replacing: Sendable {
        case never, ifPresent, only
    }

    package static let name: String = "progress-photos"
    /// What one person may keep, in bytes.
    private static let allowance: Int = 2 << 30
    private static let columns: SQL = "id, name, mimetype, length(content) as size, etag, created_at, updated_at"

    private let services: Services
    private let caller: Caller

    package init(services: Services, caller: Caller) {
        self.services = services
        self.caller = caller
    }

    /// - Parameter alongside: Saved in the same transaction, so that neither is kept without the other.
    @discardableResult
    package func store(
        file path: String, as name: String, replacing: Replacing, alongside: (any TransactionalWrite)? = nil
    )
        async throws -> Object
    {
        guard let owner = Self.owner(of: name), caller.chart == nil,
            caller.patientID == owner || caller.role == Caller.service.role
        else {
            throw StorageError(
                403, "Unauthorized", "A photo must go in the folder named by your user id, as in <id>/front.jpg.")
        }
        try Self.check(name)
        let picture = try await Picture.prepare(path, for: owner, in: services.directory)
        let object = try await keep(picture, as: name, of: owner, replacing: replacing, alongside: alongside)
        if alongside != nil { await services.database.refresh(after: caller) }
        return object
    }

    package func keep(
        _ picture: Picture, as name: String, of owner: UserID, replacing: Replacing,
        alongside: (any TransactionalWrite)?
    )
        async throws -> Object
    {
        try await services.database.transaction(as: caller) { connection in
            // Holding the person makes their uploads take turns, so both checks stay true.
            guard try connection.run("select from public.users where id = \(owner) for no key update").affected > 0
            else { throw StorageError.notFound }
            let held = try connection.run(
                "select coalesce(sum(length(content)) filter (where name <> \(name)), 0), bool_or(name = \(name)) from storage.objects where patient_id = \(owner)"
            ).values[0]
            if held[1] == "t", replacing == .never {
                throw StorageError(409, "Duplicate", "The resource already exists")
            }
            if held[1] != "t", replacing == .only { throw StorageError.notFound }
            guard (held[0].flatMap(Int.init) ?? 0) + picture.content.count <= Self.allowance else {
                throw StorageError(
                    413, "Payload too large",
                    "Your photos take up \(Self.allowance >> 30) GB already. Delete some to add more.")
            }
            let stored = try connection.all(
                Object.self,
                """
                insert into storage.objects (patient_id, name, mimetype, content, thumbnail)
                values (\(owner), \(name), \(picture.mimetype), decode(\(picture.content.base64EncodedString()), 'base64'),
                    decode(\(picture.thumbnail.base64EncodedString()), 'base64'))
                on conflict (patient_id, name) do update
                set id = excluded.id, mimetype = excluded.mimetype, content = excluded.content, thumbnail = excluded.thumbnail, updated_at = excluded.updated_at
                returning \(Self.columns)
                """)
            try alongside?.apply(for: owner, on: connection)
            return stored[0]
        }
    }

    package func read(_ name: String, asThumbnail: Bool = false) async throws -> (mimetype: String, bytes: Data) {
        let column: SQL =
            asThumbnail ? "'image/jpeg', encode(thumbnail, 'base64')" : "mimetype, encode(content, 'base64')"
        let rows = try await run(
            "select \(column) from storage.objects where patient_id = \(Self.owner(of: name)) and name = \(name)")
        guard let mimetype = rows.scalar,
            let bytes = Data(base64Encoded: rows.values[0][1] ?? "", options: .ignoreUnknownCharacters)
        else {
            throw StorageError.notFound
        }
        return (mimetype, bytes)
    }

    package func objects(named names: [String]) async throws -> [Object] {
        try await run(.jsonAcrossPatients("select \(Self.columns) from storage.objects where \(Self.among(names))"))
            .decode()
    }

    /// Everything below a folder, at any depth.
    package func objects(under folder: String) async throws -> [Object] {
        let owner: SQL = folder.isEmpty ? "" : "and patient_id = \(Self.owner(of: folder))"
        return try await run(
            .jsonAcrossPatients(
                "select \(Self.columns) from storage.objects where starts_with(name, \(folder)) \(owner)")
        ).decode()
    }

    /// - Returns: Those that were there.
    package func remove(_ names: [String]) async throws -> [Object] {
        try await run(.json("delete from storage.objects where \(Self.among(names)) returning \(Self.columns)"))
            .decode()
    }

    package static func check(_ name: String) throws {
        let parts = name.split(separator: "/", omittingEmptySubsequences: false)
        guard name.utf8.count <= 500, parts.count > 1,
            !parts.contains(where: { $0.isEmpty || $0 == "." || $0 == ".." }),
            !name.unicodeScalars.contains(where: { $0.value < 0x20 || "?#%\\".unicodeScalars.contains($0) })
        else {
            throw StorageError(400, "InvalidKey", "A path has at most 500 bytes, no empty part, and none of ? # % \\.")
        }
    }

    /// Swift writes a UUID in capitals, so either case will do.
    private static func owner(of name: String) -> UserID? { UserID(uuidString: String(name.prefix { $0 != "/" })) }

    private static func among(_ names: [String]) -> SQL {
        "patient_id = any(\(names.compactMap(owner(of:)))) and name = any(\(names))"
    }

    private func run(_ statement: SQL) async throws -> Rows {
        try await services.database.transaction(as: caller) { try $0.run(statement) }
    }
}
