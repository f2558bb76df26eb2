import Foundation
import Synchronization

/// Carries on every import that has work to do, so that none depends on an open page or on the process that began it.
final class ImportWorker: Sendable {
    private struct Discarded: Error {}

    private static let jobsAtOnce: Int = 2
    private static let attempts: Int = 3
    private static let progressInterval: TimeInterval = 0.4

    private let services: Services
    private let state: Mutex<(running: Set<UUID>, isStopping: Bool)> = Mutex(([], false))

    init(_ services: Services) { self.services = services }

    /// Runs until the task is cancelled.
    func run() async {
        await withDiscardingTaskGroup { group in
            while !Task.isCancelled {
                let waiting: [ImportRecord]? = try? await services.run(
                    .json(
                        "select * from private.imports where status in ('reading', 'storing', 'scoring', 'undoing', 'rescoring') order by created_at limit 100"
                    )
                ).decode()
                // A file can be read only by the server that received it.
                for record in waiting ?? []
                where record.status != .reading || access(Imports.path(of: record.id, in: services), R_OK) == 0 {
                    guard
                        state.withLock({ $0.running.count < Self.jobsAtOnce && $0.running.insert(record.id).inserted })
                    else { continue }
                    group.addTask { [self] in
                        do { try await services.database.withOwnConnection { try self.work(on: record, $0) } } catch {
                            Log.failure(error, during: "An import")
                        }
                        state.withLock { _ = $0.running.remove(record.id) }
                    }
                }
                try? await Task.sleep(for: .milliseconds(250))
            }
            state.withLock { $0.isStopping = true }
        }
    }

    private func work(on waiting: ImportRecord, _ connection: Connection) throws {
        var run = ImportRun(services: services, connection: connection, patient: waiting.patientId, id: waiting.id)
        guard try run.claim(),
            let record = try connection.all(
                ImportRecord.self,
                "update private.imports set attempts = attempts + 1 where \(run.row) and status = any(\(ImportRecord.Status.working)) returning *"
            ).first
        else { return }
        run.staff = record.staff
        var reported = Date()
        run.progress = { [self, row = run.row] step, share in
            if state.withLock({ $0.isStopping }) { throw CancellationError() }
            guard reported < Date() - Self.progressInterval else { return }
            reported = Date()
            let update: SQL =
                "update private.imports set progress = \(share) where \(row) and status = any(\(step == .scoring ? [step, .rescoring] : [step]))"
            // Storing is one transaction, from which nothing could be seen.
            if step == .storing {
                Task { _ = try? await services.run(update) }
            } else if try connection.run(update).affected == 0 {
                throw Discarded()
            }
        }
        do {
            guard record.attempts <= Self.attempts else {
                throw ImportError("The server stopped \(Self.attempts) times while working on this.")
            }
            if record.status == .reading { return try read(record, run) }
            if record.status == .storing { try connection.transaction(run.store) }
            if record.status == .undoing { try connection.transaction(run.undo) }
            try run.score()
        } catch is CancellationError {
            try connection.run("update private.imports set attempts = 0 where \(run.row)")
        } catch is Discarded {
            // Its row is gone, so there is nothing to record.
        } catch {
            if !(error is ImportError) { Log.failure(error, during: "An import") }
            let reason = (error as? ImportError)?.description ?? Outage(error)?.message
            try fail(run, because: reason ?? "Something went wrong on this server.")
        }
    }

    private func read(_ record: ImportRecord, _ run: ImportRun) throws {
        let path = Imports.path(of: record.id, in: services)
        func finish(_ status: ImportRecord.Status, _ more: SQL = "") throws {
            try run.connection.run(
                "update private.imports set status = \(status), progress = 0, attempts = 0 \(more) where \(run.row)")
        }
        switch try run.read(path, named: record.name, answers: record.answers) {
        case .asks(let questions):
            return try finish(.asking, ", questions = \(try JSONEncoder.wellPath.text(questions))")
        case .report(let text): try finish(.report, ", report = \(text)")
        case .harvested(let harvest):
            try run.connection.transaction {
                _ = try run.stage(harvest)
                try finish(.preview)
            }
        }
        unlink(path)
    }

    /// What is stored stays stored, and catch-up will finish its scores.
    private func fail(_ run: ImportRun, because reason: String) throws {
        unlink(Imports.path(of: run.id, in: services))
        try run.connection.run([
            "delete from private.import_parts where patient_id = \(run.patient) and import_id = \(run.id) and stored_at is null",
            """
            update private.imports set attempts = 0, error = case when status in ('reading', 'storing', 'undoing') then \(reason) end,
                status = case when status in ('reading', 'storing') then 'failed' when status = 'rescoring' then 'undone' else 'done' end
            where \(run.row)
            """,
        ])
    }
}
