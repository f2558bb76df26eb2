/// Rows for one table, of which no slot is shared with another part.
package struct ImportPart: Sendable {
    package let relation: String
    package let columns: [String]
    /// The slots that it speaks for. One can have no rows, which says that nothing happened in it.
    package var slots: [String] = []
    /// JSON objects.
    package var rows: [String] = []
    package var days: ClosedRange<Day>?
    /// Whether the rows are as a file gave them, so that the database must check them and they may replace nothing.
    package let isVerbatim: Bool

    package init(relation: String, columns: [String], isVerbatim: Bool) {
        (self.relation, self.columns, self.isVerbatim) = (relation, columns, isVerbatim)
    }
}
