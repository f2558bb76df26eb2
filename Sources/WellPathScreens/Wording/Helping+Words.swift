extension Helping {
    /// `2 × 1 large (50 g)`, `150 g`, `1 serving`.
    package var amountText: String {
        let size = Double(size)?.text(upTo: Double(size) ?? 0 < 20 ? 1 : 0) ?? size
        let measure = Double(size) == nil && size.hasSuffix(unit) ? size : "\(size) \(unit)"
        if portionName == nil, isWeighed, let size = Double(self.size) {
            return "\((size * servings).text(upTo: 1)) \(unit)"
        }
        let one =
            portionName.map {
                !isWeighed ? $0 : $0.hasSuffix(")") ? "\($0.dropLast()), \(measure))" : "\($0) (\(measure))"
            } ?? measure
        return servings == 1 ? one : "\(servings.text(upTo: 2)) × \(one)"
    }

    var isWeighed: Bool { ["g", "ml"].contains(unit) }
}
