import WellPathServices

extension Command {
    static let status: Command = Command(
        name: "status", summary: "Show the running server's address, API keys and database URL", ownOptions: [.json]
    ) { invocation in
        let installation = Installation(invocation)
        guard let status = try installation.runningStatus() else {
            throw SetupError(
                "No WellPath server is running with the data directory \(installation.directory.path).",
                fix: "Start one with wellpath serve, or give its --data-dir and run this as the same user.")
        }
        let labels = [
            ("Address", "public_url"), ("Anon key", "anon_key"), ("Service key", "service_key"),
            ("Metrics token", "metrics_token"), ("Database", "database_url"), ("Version", "version"),
        ]
        say(
            invocation.isOn(.json)
                ? status.text : "WellPath is running.\n" + columns(labels.map { ($0, status[$1]?.string ?? "") }))
    }
}
