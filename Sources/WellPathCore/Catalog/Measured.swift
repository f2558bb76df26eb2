import Foundation

/// A marker or a tracker: something with units and limits.
package protocol Measured {
    /// The first is the reference unit.
    var units: [MarkerUnit] { get }
    var plausible: ClosedRange<Double> { get }
}

extension Measured {
    package var referenceUnit: MarkerUnit { units[0] }

    package func unit(spelled spelling: String) -> MarkerUnit? {
        if let exact = units.first(where: { $0.symbol == spelling }) { return exact }
        let folded = MarkerUnit.fold(spelling)
        return units.first { $0.spellings.contains(folded) }
    }

    /// The plausible limits in `unit`, rounded to be rid of the noise of conversion.
    package func plausible(in unit: MarkerUnit) -> ClosedRange<Double> {
        let low: Double = unit.fromReference(plausible.lowerBound).rounded(places: 6)
        let high: Double = unit.fromReference(plausible.upperBound).rounded(places: 6)
        return low...high
    }

    /// Refuses a value that cannot be right, and names the unit in which it would make sense.
    package func checkPlausible(_ value: Double, in unit: MarkerUnit) throws(InputProblem) {
        let limits = plausible(in: unit)
        if limits.contains(value) { return }
        let ends = [limits.lowerBound, limits.upperBound].map { $0.text(upTo: unit.decimals + 1) }
        let span = "\(ends[0]) to \(ends[1]) \(unit.symbol)".trimmingCharacters(in: .whitespaces)
        let fitting: MarkerUnit? = units.first { $0.minor == nil && plausible(in: $0).contains(value) }
        let hint = fitting.map { " Is the unit \($0.symbol)?" } ?? ""
        throw InputProblem("That is outside what is possible (\(span)).\(hint)")
    }
}
