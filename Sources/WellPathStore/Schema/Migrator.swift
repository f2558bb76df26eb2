import Postgres
import WellPathRecords
import WellPathResources

/// Brings a database up to this binary's schema. Call it inside a transaction that holds the schema lock.
///
/// Numbered migrations change tables, run once, and must never be edited. Functions, views and policies each have one
/// current file, and are all applied again whenever any of them changes.
struct Migrator {
    private static let definitionsName: String = "definitions"
    /// The row that holds, in place of a checksum, the newest version that has opened the database.
    private static let versionName: String = "version"

    /// Our policies are named `wellpath_…`; an operator's are left alone.
    private static let dropPolicies: String = """
        do $$
        declare
            policy record;
        begin
            for policy in select * from pg_policies where policyname like 'wellpath\\_%' loop
                execute format('drop policy %I on %I.%I', policy.policyname, policy.schemaname, policy.tablename);
            end loop;
        end $$;
        """

    private static let definitions: String =
        ([dropPolicies, FactTable.viewDefinition]
        + ["functions", "views", "policies"].flatMap {
            Resources.files(in: "Database/\($0)").sorted { $0.key < $1.key }.map(\.value)
        })
        .joined(separator: "\n")

    let connection: Connection

    func hasEverRun() throws -> Bool { try connection.run("select to_regclass('private.migrations')").scalar != nil }

    func createRoles() throws { try runScripts(in: "Database/roles") }

    /// - Parameter beforeUpgrade: Given the database's version, if it holds anything and is about to be changed.
    func run(beforeUpgrade: (String) throws -> Void) throws {
        let rows = try hasEverRun() ? connection.run("select name, checksum from private.migrations").values : []
        var applied = Dictionary(uniqueKeysWithValues: rows.map { ($0[0] ?? "", $0[1] ?? "") })
        let version = applied.removeValue(forKey: Self.versionName) ?? "0"
        let definitionsChecksum = applied.removeValue(forKey: Self.definitionsName)
        let pending = try pendingMigrations(after: applied, writtenBy: version)
        guard
            try !pending.isEmpty || version != Release.version || definitionsChecksum != checksum(of: Self.definitions)
        else { return }

        if !rows.isEmpty { try beforeUpgrade(version) }
        let sharding = try Sharding(inUseOn: connection)
        try sharding?.beginSchemaChange()
        try createRoles()
        try execute(
            """
            create schema if not exists private;
            create table if not exists private.migrations (
                name text primary key, checksum text not null, applied_at timestamptz not null default now());
            """)
        for (name, text) in pending { try apply(text, as: name) }
        try runScripts(in: "Database/statistics")
        // The triggers of a sharded table run on the workers, so the tables that they write must be there too.
        try sharding?.spreadTables()
        try applyDefinitions()
        try note(Self.versionName, Release.version)
    }

    func applyDefinitions() throws { try apply(Self.definitions, as: Self.definitionsName) }

    private func runScripts(in folder: String) throws {
        for text in Resources.files(in: folder).values { try connection.script(text) }
    }

    private func apply(_ text: String, as name: String) throws {
        try execute(text)
        try note(name, try checksum(of: text))
    }

    private func pendingMigrations(
        after applied: [String: String], writtenBy version: String
    ) throws -> [(String, String)] {
        let migrations = Resources.files(in: "Database/migrations")
        let unknown = applied.keys.sorted().first { migrations[$0] == nil }
        guard unknown == nil, !Release.isOlder(than: version) else {
            throw SetupError(
                "The database was written by a newer WellPath than \(Release.version): "
                    + (unknown.map { "it has the migration \($0)." } ?? "version \(version)."),
                fix: "Upgrade WellPath, or restore the backup from before the upgrade. Migrations only go forward.")
        }
        for (name, stored) in applied where try stored != checksum(of: migrations[name] ?? "") {
            throw SetupError(
                "The migration \(name) has changed since it was applied to this database.",
                fix: "Restore that file, and make the change in a new migration.")
        }
        return migrations.filter { applied[$0.key] == nil }.sorted { $0.key < $1.key }.map { ($0, $1) }
    }

    private func checksum(of text: String) throws -> String? { try connection.run("select md5(\(text))").scalar }

    /// Citus can pass on to its workers only one statement at a time. In our files, a statement ends at a line that
    /// ends in a semicolon outside `$$`.
    private func statements(in text: String) -> [String] {
        var statements = [""]
        var isInBody = false
        for line in text.split(separator: "\n") where !line.hasPrefix("--") {
            statements[statements.count - 1] += line + "\n"
            if line.components(separatedBy: "$$").count % 2 == 0 { isInBody.toggle() }
            if !isInBody, line.hasSuffix(";") { statements.append("") }
        }
        return statements
    }

    private func execute(_ text: String) throws {
        for statement in statements(in: text) { try connection.script(statement) }
    }

    private func note(_ name: String, _ checksum: String?) throws {
        try connection.run(
            """
            insert into private.migrations (name, checksum) values (\(name), \(checksum))
            on conflict (name) do update set checksum = excluded.checksum, applied_at = excluded.applied_at
            """)
    }
}
