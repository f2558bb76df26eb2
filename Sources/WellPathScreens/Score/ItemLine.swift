/// A marker, a question or a lesson in a list.
package struct ItemLine: Sendable {
    package let row: ItemScoreRow
    package let title: String
    /// The reading in the person's unit, or the answer.
    package let value: String?
    /// Its points still show, so that the list adds up.
    package let isHidden: Bool
    /// Until its pillar has a score, a lone item would seem to hold all 900 points.
    package let showsPoints: Bool

    /// Fails for a row whose item has just left the catalog.
    init?(_ row: ItemScoreRow, hasScore: Bool, in context: PatientContext) {
        showsPoints = hasScore
        let shown: (title: String, value: String?)
        if let item = CatalogItem(row.itemId, in: context) {
            isHidden = item.isHidden
            shown = (item.title, item.marker == nil ? row.label : row.value.map { item.text($0, row.comparator) })
        } else if let lesson = context.catalog.lesson(row.itemId) {
            isHidden = context.profile.hidesWeight && lesson.concernsWeight
            shown = (lesson.title, nil)
        } else {
            return nil
        }
        self.row = row
        (title, value) = isHidden ? ("Hidden item", nil) : shown
    }
}
