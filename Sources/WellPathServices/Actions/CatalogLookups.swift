import Foundation

extension FindCatalog: ServerLookup {
    func answer(for patient: UUID, as caller: Caller, using services: Services) -> Result {
        let stored = services.database.storedCatalog
        return Result(version: stored.version, definitions: knownVersion == stored.version ? nil : stored.definitions)
    }
}
