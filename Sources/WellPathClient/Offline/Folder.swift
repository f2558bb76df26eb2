import Foundation

/// A folder of small files that only this user of the device can open. Each is written whole or not at all.
struct Folder: Sendable {
    let url: URL

    subscript(name: String) -> Folder { Folder(url: url.appendingPathComponent(name)) }

    /// The names of its files, the least recently written first.
    func names() throws -> [String] {
        guard FileManager.default.fileExists(atPath: url.path) else { return [] }
        let dated = try FileManager.default.contentsOfDirectory(atPath: url.path).map { name in
            let attributes = try? FileManager.default.attributesOfItem(atPath: self[name].url.path)
            return (name: name, date: attributes?[.modificationDate] as? Date ?? .distantPast)
        }
        return dated.sorted { $0.date < $1.date }.map(\.name)
    }

    /// `nil` if there is no such file.
    func bytes(of name: String) throws -> Data? {
        let file = self[name].url
        return FileManager.default.fileExists(atPath: file.path) ? try Data(contentsOf: file) : nil
    }

    func read<Value: Decodable>(_ name: String) throws -> Value? {
        try bytes(of: name).map { try PropertyListDecoder().decode(Value.self, from: $0) }
    }

    func write(bytes: Data, to name: String) throws {
        try FileManager.default.createDirectory(
            at: url, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        try bytes.write(to: self[name].url, options: .atomic)
    }

    func write(_ value: some Encodable, to name: String) throws {
        let encoder = PropertyListEncoder()
        encoder.outputFormat = .binary
        try write(bytes: try encoder.encode(value), to: name)
    }

    /// Removes the file or folder at `url`, if there is one.
    func remove() throws {
        if FileManager.default.fileExists(atPath: url.path) { try FileManager.default.removeItem(at: url) }
    }
}
