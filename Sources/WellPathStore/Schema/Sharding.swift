import Foundation
import Postgres

/// Spreads a migrated database over the workers of a Citus coordinator, by patient.
package struct Sharding {
    /// Every table that hangs from `users`, parents first, with the column that holds its patient.
    private static let patientTables: SQL = """
        with recursive owned (name, depth) as (
            values ('public.users'::regclass, 0), ('derived.rollups'::regclass, 1)
            union select conrelid::regclass, depth + 1 from pg_constraint join owned on confrelid = name
            where contype = 'f' and conrelid <> confrelid and depth < 8)
        select name::text, coalesce(min(attname::text), 'id') from owned
        left join pg_attribute on attrelid = name and attname in ('patient_id', 'user_id')
        group by name order by max(depth), 1
        """
    /// The catalog, and what triggers look things up in, parents first. Grants stay with the accounts.
    private static let sharedTables: SQL = """
        select pg_class.oid::regclass::text from pg_class where relkind = 'r' and (
            (relnamespace = 'public'::regnamespace
                and not exists (select from pg_attribute where attrelid = pg_class.oid and attname in ('patient_id', 'user_id'))
                and relname <> 'users')
            or (relnamespace = 'private'::regnamespace and relname in ('marker_spellings', 'time_zones', 'foods', 'quiz_answers')))
        order by (select count(*) from pg_constraint where conrelid = pg_class.oid and contype = 'f'),
            relname not in ('questions_base', 'markers_base'), 1
        """

    private let connection: Connection

    /// Installs the extension and adds the workers, which Citus does not do inside a transaction.
    package init(of url: String, adding workers: [(host: String, port: Int)]) throws {
        connection = try Database.connect(to: url)
        guard try connection.run("select from pg_settings where name = 'citus.shard_count'").affected > 0 else {
            throw SetupError(
                "This database's server has not loaded Citus.",
                fix: "Give --database-url a Citus coordinator, with citus in its shared_preload_libraries.")
        }
        let others = try connection.run(
            """
            select from pg_stat_activity
            where datname = current_database() and application_name = 'wellpath' and query like 'listen %'
            """)
        guard others.affected == 0 else {
            throw SetupError("A WellPath server is using this database.", fix: "Stop every server first.")
        }
        try connection.script("create extension if not exists citus")
        try connection.script(Database.shardedSetup)
        for (host, port) in workers { try connection.run("select citus_add_node(\(host), \(port))") }
        guard try workerCount() > 0 else {
            throw SetupError("This coordinator has no workers.", fix: "Name them with --workers HOST:PORT,….")
        }
    }

    /// `nil` unless the database has been sharded.
    init?(inUseOn connection: Connection) throws {
        guard try connection.run("select to_regclass('pg_dist_partition')").scalar != nil,
            try connection.run("select from pg_dist_partition where logicalrelid = to_regclass('public.users')")
                .affected > 0
        else { return nil }
        self.connection = connection
    }

    package func workerCount() throws -> Int {
        try connection.run("select from citus_get_active_worker_nodes()").affected
    }

    /// All or nothing.
    /// - Returns: How many tables were spread.
    package func distribute() throws -> Int {
        try connection.withSchemaLock {
            try beginSchemaChange()
            let count = try spreadTables()
            // This brings back the triggers, and the grants that Citus leaves out when it copies a view to its workers.
            try Migrator(connection: connection).applyDefinitions()
            return count
        }
    }

    /// Citus changes several related tables in one transaction only over a single connection to each worker.
    func beginSchemaChange() throws {
        try connection.script("set local citus.multi_shard_modify_mode to sequential")
    }

    /// Spreads the tables that are not spread yet. It drops their triggers, so apply the definitions afterwards.
    /// - Returns: How many tables of patients' rows were spread.
    @discardableResult
    func spreadTables() throws -> Int {
        let done = Set(try connection.run("select logicalrelid::text from pg_dist_partition").values.map { $0[0] })
        let shared = try connection.run(Self.sharedTables).values.filter { !done.contains($0[0]) }
        let owned = try connection.run(Self.patientTables).values.filter { !done.contains($0[0]) }
        // The coordinator connects to its workers under the role of each request.
        for role in ["anon", "authenticated", "service_role", "practice_staff", "practice_staff_with_notes"] {
            try connection.run("alter role \(identifier: role) login")
        }
        // The trigger `delete_patient` does its work.
        try connection.script("alter table public.users drop constraint if exists users_id_fkey")
        let tables = (shared + owned).compactMap { $0[0] }
        try dropTriggers(of: tables)
        for table in shared { try connection.run("select create_reference_table(\(table[0]))") }
        for table in owned {
            let neighbour = table[0] == "users" ? "none" : "users"
            try connection.run(
                "select create_distributed_table(\(table[0]), \(table[1]), colocate_with => \(neighbour))")
        }
        try removeLocalCopies(of: tables)
        return owned.count
    }

    /// They would take each row that is copied to a worker for a new fact.
    private func dropTriggers(of tables: [String]) throws {
        let statements = try connection.run(
            """
            select format('drop trigger %I on %s', tgname, tgrelid::regclass) from pg_trigger
            join pg_proc on pg_proc.oid = tgfoid and pronamespace = 'private'::regnamespace
            where tgrelid::regclass::text = any(\(tables))
            """)
        for statement in statements.values.compactMap({ $0[0] }) { try connection.script(statement) }
    }

    /// Citus leaves the rows on the coordinator too, where deleting an account would never reach them.
    private func removeLocalCopies(of tables: [String]) throws {
        try connection.script("set local session_replication_role to replica")
        for table in tables { try connection.run("select truncate_local_data_after_distributing_table(\(table))") }
        try connection.script("set local session_replication_role to origin")
    }
}
