/// A kind of table: how to know it by its header, and how to read it.
struct TableFormat: Sendable {
    let name: String
    let fits: @Sendable (Table.Header) -> Bool
    let read: @Sendable (TableReading) throws -> Void

    init(
        _ name: String, fits: @escaping @Sendable (Table.Header) -> Bool,
        read: @escaping @Sendable (TableReading) throws -> Void
    ) {
        (self.name, self.fits, self.read) = (name, fits, read)
    }
}
