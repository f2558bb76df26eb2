import WellPathCore

extension String {
    /// `<5` as its sign and its number.
    var splittingBound: (bound: ResultBound?, number: String) {
        let signs: [(String, ResultBound?)] = [
            ("<=", .atMost), ("≤", .atMost), (">=", .atLeast), ("≥", .atLeast), ("<", .below), (">", .above),
            ("=", nil),
        ]
        guard let (sign, bound) = signs.first(where: { hasPrefix($0.0) }) else { return (nil, self) }
        return (bound, String(dropFirst(sign.count)).tidied)
    }

    /// True for `80`, `<5`, `120/80` and `80 kg`, and false for units that start with a digit, such as `10^9/L` and `1/min`.
    var readsAsValue: Bool {
        let number = splittingBound.number
        return NumberReader.isNumber(number)
            || number.prefixMatch(of: /[0-9.,]+(\/[0-9]| ?(?![eExX])[A-Za-z%'′’])/) != nil
    }

    /// The ends of `70-99`, `[ 27 - 35 ]`, `13 to 18`, `70_105` or `<200`, still as text.
    var rangeEnds: (low: String?, high: String?)? {
        if let match = stored(100).firstMatch(of: /(-?[0-9][0-9.,]*) *(?:-|–|—|_|to|\.\.) *(-?[0-9][0-9.,]*)/) {
            return (String(match.1), String(match.2))
        }
        guard let match = stored(100).firstMatch(of: /([<>≤≥])=? *([0-9][0-9.,]*)/) else { return nil }
        return "<≤".contains(match.1) ? (nil, String(match.2)) : (String(match.2), nil)
    }
}
