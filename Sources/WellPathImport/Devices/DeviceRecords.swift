import Foundation

/// Holds a phone's samples until all are known, and then merges them into what is stored.
final class DeviceRecords {
    /// Markers that devices measure many times a day. A day is stored as its median.
    private static let dailyMarkers: Set<String> = ["resting_hr", "hrv_sdnn", "hrv_rmssd", "glucose_fasting"]
    private static let additiveTrackers: Set<String> = ["WATER", "ALCOHOL"]
    private static let longestSample: TimeInterval = 32 * 86_400
    /// A first sleep that starts this soon after midnight may have begun before the samples do.
    private static let cutNightMinutes: Double = 90

    let harvest: Harvest
    let provider: String
    /// Whether the samples may start at a midnight, and so in the middle of their first night.
    var isPartial: Bool = false
    private(set) var sources: [SampleSource] = []
    private var sourceIndex: [String: UInt16] = [:]
    /// The person's own comes first.
    private var zones: [TimeZone]
    private var samples: [String: [TimedSample]] = [:]
    private var sleep: [SleepSample] = []
    private var daily: [String: [Day: [(value: Float, source: UInt16)]]] = [:]
    private var seenReadings: Set<Int> = []
    private var count: Int = 0

    init(_ harvest: Harvest, provider: String) {
        self.harvest = harvest
        self.provider = provider
        zones = [harvest.zone]
    }

    /// One device can be spelled with either apostrophe and either kind of space.
    func source(_ source: SampleSource) -> UInt16 {
        let name = source.name.tidied.replacing("’", with: "'").stored(60)
        let key = "\(source.rank == nil) \(name)"
        if let index = sourceIndex[key] { return index }
        guard sources.count < 1000 else { return 0 }
        sources.append(SampleSource(name: name, rank: source.rank))
        sourceIndex[key] = UInt16(sources.count - 1)
        return UInt16(sources.count - 1)
    }

    /// - Parameter amount: In the tracker's first unit.
    /// - Parameter zone: Where the record names one.
    func add(
        _ amount: Double, to tracker: String, from start: Date, to end: Date, source: UInt16, in zone: TimeZone? = nil
    ) throws {
        try check(start, end)
        if let zone, !zones.contains(zone) { zones.append(zone) }
        guard (0...1e7).contains(amount) else { throw InputProblem("An amount is below zero, or impossibly large.") }
        samples[tracker, default: []].append(
            TimedSample(
                start: UInt32(start.timeIntervalSince1970), seconds: UInt32(end.timeIntervalSince(start)),
                amount: Float(amount), source: source, zone: UInt16(zone.flatMap(zones.firstIndex) ?? 0)))
    }

    func add(_ sample: SleepSample) throws {
        try check(sample.start, sample.end)
        if sample.start < sample.end { sleep.append(sample) }
    }

    func add(_ value: Double, _ spelling: String, of key: String, at moment: Moment, source: UInt16) throws {
        guard let marker = harvest.catalog.marker(key) else { return harvest.leaveOut(key) }
        guard let unit = marker.unit(printedAs: spelling) else {
            throw InputProblem("\"\(spelling.excerpt)\" is not a unit of \(marker.name).")
        }
        try check(moment.instant, moment.instant)
        guard !Self.dailyMarkers.contains(key) else {
            do { try marker.checkPlausible(value, in: unit) } catch {
                throw InputProblem("\(marker.name), \(value.text(upTo: 2)): \(error.message)")
            }
            return daily[key, default: [:]][moment.day, default: []].append((Float(unit.toReference(value)), source))
        }
        // Apps copy each other's weigh-ins.
        let reading = "\(key) \(moment.instant.timeIntervalSince1970) \(unit.toReference(value).rounded(places: 1))"
        guard seenReadings.insert(reading.hashValue).inserted else { return }
        try harvest.add(
            GivenResult(
                name: key, value: value.rounded(places: 3), units: [], moment: moment,
                notes: sources[Int(source)].name.nonEmpty, provider: provider), of: marker, in: unit)
    }

    func finish() throws {
        for key in samples.keys.sorted() {
            if let tracker = harvest.catalog.tracking.tracker(key), let samples = samples.removeValue(forKey: key) {
                try addHours(of: samples, to: tracker)
            }
        }
        let earliest = sleep.map(\.start).min()
        for session in SleepSession.chosen(from: sleep, sources: sources) {
            guard !session.stages.isEmpty else {
                harvest.leaveOut("Time in bed with no record of sleep")
                continue
            }
            let start = Moment(session.start, in: session.zone)
            let mayBeCut = isPartial && session.start == earliest && Dial.time(of: start.clock) < Self.cutNightMinutes
            try harvest.attempt(line: nil) {
                try harvest.add(
                    GivenSleep(
                        start: start, end: session.end, stages: session.stages, provider: provider,
                        source: sources[Int(session.source)].name.nonEmpty, isPartial: mayBeCut))
            }
        }
        for (key, days) in daily.sorted(by: { $0.key < $1.key }) {
            for (day, values) in days.sorted(by: { $0.key < $1.key }) { try addMedian(of: values, of: key, on: day) }
        }
    }

    private func addHours(of samples: [TimedSample], to tracker: Tracker) throws {
        let hours = SampleMerge.hours(
            of: samples, from: sources, in: zones, isAdditive: Self.additiveTrackers.contains(tracker.key))
        // Steps are kept whole. What rounding leaves over is carried on through the day, so that its total is right.
        var carried: (day: Day?, rest: Double) = (nil, 0)
        for (start, hour) in hours.sorted(by: { $0.key < $1.key }) {
            let moment = Moment(Date(timeIntervalSince1970: Double(start)), in: hour.zone)
            if carried.day != moment.day { try harvest.dropTotal(of: tracker, on: moment.day, provider: provider) }
            let exact = hour.amount + (carried.day == moment.day ? carried.rest : 0)
            let amount = exact.rounded(places: tracker.key == "STEPS" ? 0 : 2)
            carried = (moment.day, exact - amount)
            guard amount > 0 else { continue }
            let names = hour.sources.map { sources[Int($0)].name }.filter { !$0.isEmpty }.joined(separator: ", ")
            try harvest.attempt(line: nil) {
                try harvest.add(amount, to: tracker, at: moment, provider: provider, notes: names.nonEmpty)
            }
        }
    }

    private func addMedian(of values: [(value: Float, source: UInt16)], of key: String, on day: Day) throws {
        func order(_ source: UInt16) -> (Int, String) { (sources[Int(source)].rank ?? -1, sources[Int(source)].name) }
        guard let marker = harvest.catalog.marker(key),
            let best = values.map(\.source).min(by: { order($0) < order($1) })
        else { return }
        let sorted = values.filter { $0.source == best }.map { Double($0.value) }.sorted()
        let notes = [sources[Int(best)].name.nonEmpty, sorted.count > 1 ? "median of \(sorted.count)" : nil]
            .compactMap { $0 }.joined(separator: ", ")
        let median = ((sorted[sorted.count / 2] + sorted[(sorted.count - 1) / 2]) / 2).rounded(places: 1)
        var result = GivenResult(
            name: key, value: median, units: [], moment: Moment(day, seconds: nil, in: harvest.zone),
            notes: notes.nonEmpty, provider: provider)
        result.identity = "\(provider) \(day)"
        result.isFasting = marker.requiresFasting ? false : nil
        try harvest.attempt(line: nil) { try harvest.add(result, of: marker, in: marker.referenceUnit) }
    }

    private func check(_ start: Date, _ end: Date) throws {
        count += 1
        guard count <= ImportLimits.samples else {
            throw ImportError("The file holds more than \(ImportLimits.samples) samples that we would keep.")
        }
        guard start.timeIntervalSince1970 > 86_400 else { throw InputProblem("It is dated before 1970.") }
        guard start <= harvest.context.now else { throw InputProblem("It is dated in the future.") }
        guard (0...Self.longestSample).contains(end.timeIntervalSince(start)) else {
            throw InputProblem("It ends before it starts, or lasts over a month.")
        }
    }
}
