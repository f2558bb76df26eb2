extension Table {
    typealias Measure = (column: Int, unit: String?)
}

extension Table.Header {
    /// A title's name, and the unit in its last brackets.
    func parts(_ column: Int) -> (name: String, unit: String?) { Self.parts(of: titles[column]) }

    static func parts(of title: String) -> (name: String, unit: String?) {
        guard title.utf8.count <= 200, let match = title.wholeMatch(of: /(.+?) *(?:\(([^()]*)\)|\[([^\[\]]*)\])/) else {
            return (title, nil)
        }
        return (String(match.1), (match.2 ?? match.3).flatMap { String($0).nonEmpty })
    }

    /// The column with one of these names, whatever unit follows it.
    func measure(_ names: String...) -> Table.Measure? {
        names.lazy.compactMap { name in self.titles.indices.first { self.parts($0).name.folded == name.folded } }.first
            .map { ($0, parts($0).unit) }
    }
}
