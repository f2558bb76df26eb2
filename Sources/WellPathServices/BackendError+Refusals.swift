extension BackendError {
    static let noSuchRow: BackendError = BackendError.missing("There is no such entry that you can change.")
    static let forClinicians: BackendError = BackendError(403, "42501", "Only a clinician can do this.")

    /// With the SQLSTATE of a failed check, as the database refuses a value.
    static func invalid(_ message: String) -> BackendError { BackendError(400, "23514", message) }

    /// With the SQLSTATE of a raised exception.
    static func refused(_ message: String) -> BackendError { BackendError(400, "P0001", message) }
}
