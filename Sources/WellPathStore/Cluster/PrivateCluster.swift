import Foundation
import Postgres

/// A share in the PostgreSQL cluster inside a data directory. The first process to join starts it, through a
/// `ClusterSupervisor`, and it stops when the last one leaves or dies.
package final class PrivateCluster: Sendable {
    enum File {
        /// Held shared by every process that uses the cluster.
        static let members: String = "postgres-members.lock"
        /// Held by the supervisor for as long as it lives.
        static let supervisor: String = "postgres-supervisor.lock"
        /// Held while a process finds out whether the cluster runs, and starts it.
        static let startup: String = "postgres-startup.lock"
        /// Holds the path of the socket's folder.
        static let socket: String = "postgres-socket"
        static let log: String = "postgres.log"
        static let folder: String = "postgres"
    }

    /// Long enough for crash recovery on a slow disk.
    private static let startupSeconds: TimeInterval = 300
    /// Waiting longer will not make room.
    private static let fullDiskSeconds: TimeInterval = 5

    package let url: String
    private let members: FileLock
    private let supervisor: FileLock

    package init(joining directory: DataDirectory) throws {
        members = try FileLock(directory.file(File.members))
        supervisor = try FileLock(directory.file(File.supervisor))
        let startup = try FileLock(directory.file(File.startup))
        startup.acquire(.exclusive)
        defer { startup.release() }
        // A supervisor that is stopping holds this exclusively until it has gone.
        members.acquire(.shared)

        var started: Subprocess?
        if supervisor.isAvailable(.shared) {
            let version = directory.read("\(File.folder)/data/PG_VERSION")?.trimmingCharacters(in: .newlines)
            let binaries = try PostgresInstallation.binaryFolder(for: version.flatMap { Int($0) })
            unlink(directory.file(File.socket))
            started = try Subprocess(
                Bundle.main.executablePath ?? CommandLine.arguments[0],
                [ClusterSupervisor.command, directory.path, binaries],
                log: directory.file(File.log))
        }

        Outage.clusterDirectory.withLock { $0 = directory }
        let deadline = Date() + Self.startupSeconds
        let fullDiskDeadline = Date() + Self.fullDiskSeconds
        while Date() < deadline, !(started?.hasExited ?? supervisor.isAvailable(.shared)) {
            if let socket = directory.read(File.socket) {
                let candidate = "postgresql:///postgres?host=\(socket)&port=5432&user=\(ClusterSupervisor.owner)"
                if (try? Connection(url: candidate, setup: "")) != nil {
                    url = candidate
                    return
                }
            }
            if Date() > fullDiskDeadline, Outage.isDiskFull {
                throw SetupError(
                    "PostgreSQL cannot start. No space left for \(directory.path).", fix: "Make room on that disk.")
            }
            usleep(20_000)
        }
        let lastLines = (directory.read(File.log) ?? "").split(separator: "\n").suffix(4).joined(separator: "\n  ")
        throw SetupError(
            "PostgreSQL did not start:\n  \(lastLines)", fix: "The whole log is in \(directory.file(File.log)).")
    }

    /// If no other process is using the cluster, returns once it has stopped.
    package func leave() {
        members.release()
        while !supervisor.isAvailable(.shared) {
            let othersRemain = !members.isAvailable(.exclusive) && members.isAvailable(.shared)
            if othersRemain { return }
            usleep(20_000)
        }
    }
}
