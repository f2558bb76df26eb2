import Foundation

/// Finds the PostgreSQL server programs that a private cluster needs.
enum PostgresInstallation {
    /// The first version with `security_invoker` views.
    static let minimumVersion: Int = 15
    private static let debianRoot: String = "/usr/lib/postgresql"

    /// - Parameter version: The major version that wrote the existing cluster, which no other can open.
    static func binaryFolder(for version: Int?) throws(SetupError) -> String {
        let holding = folders.filter { folder in
            ["initdb", "postgres"].allSatisfy { access("\(folder)/\($0)", X_OK) == 0 }
        }
        guard let version, !holding.isEmpty else {
            if let newest = holding.first { return newest }
            throw SetupError(
                "PostgreSQL \(version.map(String.init) ?? "\(minimumVersion) or later") was not found.",
                fix: "Install it (on Debian: apt install postgresql), set WELLPATH_POSTGRES_BIN to the folder that "
                    + "holds initdb, or use a running server with --database-url.")
        }
        if let found = holding.first(where: { majorVersion(of: "\($0)/postgres") == version }) { return found }
        throw SetupError(
            "This data directory was made by PostgreSQL \(version), which was not found, and no other version opens it.",
            fix:
                "Install it (on Debian: apt install postgresql-\(version)), or set WELLPATH_POSTGRES_BIN to its folder. "
                + "To move to a newer one, then run wellpath backup, and wellpath restore into an empty --data-dir.")
    }

    /// The oldest that can serve a database of this version: a dump loads only into its own `pg_dump`'s or a later one.
    static func client(_ program: String, for version: Int) throws(SetupError) -> String {
        let found = folders.map { "\($0)/\(program)" }.compactMap { path in majorVersion(of: path).map { (path, $0) } }
        guard let (path, _) = found.filter({ $1 >= version }).min(by: { $0.1 < $1.1 }) else {
            throw SetupError(
                "\(program) for PostgreSQL \(version) was not found.",
                fix: "Install it (on Debian: apt install postgresql-client-\(version)), or set WELLPATH_POSTGRES_BIN.")
        }
        return path
    }

    /// Debian's come first, newest first.
    private static var folders: [String] {
        let environment = ProcessInfo.processInfo.environment
        let installed = ((try? FileManager.default.contentsOfDirectory(atPath: debianRoot)) ?? []).compactMap {
            Int($0)
        }
        let debian = installed.filter { $0 >= minimumVersion }.sorted(by: >).map { "\(debianRoot)/\($0)/bin" }
        let path = (environment["PATH"] ?? "").split(separator: ":").map(String.init)
        return (environment["WELLPATH_POSTGRES_BIN"].map { [$0] } ?? debian + path).map {
            URL(filePath: $0).absoluteURL.path
        }
    }

    private static func majorVersion(of program: String) -> Int? {
        guard access(program, X_OK) == 0, let pipe = try? Subprocess.Pipe(),
            let process = try? Subprocess(
                program, ["--version"], passing: (pipe.writing.fileDescriptor, as: STDOUT_FILENO))
        else { return nil }
        try? pipe.writing.close()
        defer { process.wait() }
        // postgres (PostgreSQL) 15.18 (Debian …)
        let words = String(decoding: (try? pipe.reading.readToEnd()) ?? Data(), as: UTF8.self).split(separator: " ")
        return words.dropFirst(2).first.flatMap { Int($0.prefix(while: \.isNumber)) }
    }
}
