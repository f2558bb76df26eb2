/// A stored reading as a person reads it.
package struct ReadingLine: Sendable {
    package struct Flag: Sendable {
        package let isHigh: Bool
        /// `fair` or `poor`.
        package let tone: Tone
    }

    package let row: ReadingRow
    /// Whether whoever is looking may change it; the database has the last word.
    package let isEditable: Bool
    /// `nil` for a test that the catalog lacks.
    package let marker: Marker?
    package let title: String
    package let quantity: Quantity
    package let band: Band?
    /// Which side of its best range it lies on, if it is outside that or past an alert.
    package let flag: Flag?
    /// In the unit of `quantity`.
    let value: Double
    /// The interval that the lab printed, in the unit of `quantity`.
    private let printedRange: TypedRange
    private let rangePlaces: Int

    init(_ row: ReadingRow, in context: PatientContext) {
        self.row = row
        isEditable =
            context.practice.map { $0 == row.practiceId } ?? ![.calculated, .clinicianReading].contains(row.dataSource)
        guard let reading = row.reading(in: context.catalog), let marker = context.catalog.marker(reading.marker) else {
            marker = nil
            title = row.markerName
            quantity = Quantity(asGiven: row)
            value = row.markerValue
            band = row.comparator == nil ? Band.byLab(value...value, low: row.labRangeLow, high: row.labRangeHigh) : nil
            printedRange = TypedRange(low: row.labRangeLow, high: row.labRangeHigh)
            rangePlaces = 6
            flag = Self.flag(band, among: [], isBelowLabRange: value < row.labRangeLow ?? -.infinity)
            return
        }
        let unit = context.unit(of: marker)
        self.marker = marker
        title = context.name(of: marker)
        value = unit.fromReference(reading.value)
        quantity =
            row.dataSource == .calculated
            ? Quantity(calculated: value, in: unit) : Quantity(value, reading.bound, in: unit)
        band = marker.classify(reading, for: context.person)
        flag =
            marker.alert(for: reading, of: context.person).map { Flag(isHigh: $0.isUpper, tone: .poor) }
            ?? Self.flag(
                band, among: marker.bands(for: context.person, on: reading.day),
                isBelowLabRange: reading.value <= reading.labLow ?? -.infinity)
        printedRange = TypedRange(
            low: reading.labLow.map(unit.fromReference), high: reading.labHigh.map(unit.fromReference)
        )
        rangePlaces = unit.decimals + 1
    }

    private static func flag(_ band: Band?, among bands: [Band], isBelowLabRange: Bool) -> Flag? {
        guard let band, band.tone == .fair || band.tone == .poor else { return nil }
        guard let index = bands.firstIndex(of: band), let best = bands.firstIndex(where: { $0.tone == .good }) else {
            return Flag(isHigh: !isBelowLabRange, tone: band.tone)
        }
        return Flag(isHigh: index > best, tone: band.tone)
    }

    package var labRange: String? { printedRange.text(upTo: rangePlaces) }
    var labLimits: [Double] { [printedRange.low, printedRange.high].compactMap { $0 } }

    /// Whether its marker needs a fasting sample, and this is not known to be one.
    package var lacksFasting: Bool { marker?.requiresFasting == true && row.isFasting != true }
}

extension Quantity {
    /// Never with the extra decimal that is kept where a lab gave one, since a quotient has it only by chance.
    init(calculated value: Double, in unit: MarkerUnit) { self.init(value.rounded(places: unit.decimals), in: unit) }
}

extension TypedRange {
    /// In a form that `init(_:)` reads back.
    func text(upTo places: Int) -> String? {
        switch (low?.text(upTo: places), high?.text(upTo: places)) {
        case (let low?, let high?): "\(low)–\(high)"
        case (let low?, nil): ">\(low)"
        case (nil, let high?): "<\(high)"
        case (nil, nil): nil
        }
    }
}
