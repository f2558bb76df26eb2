import Foundation
import WellPathCore

/// HL7 version 2 result messages (ORU), any number to a file.
struct HL7 {
    private struct Segment {
        let line: Int
        let fields: [Substring]
        /// Between fields, components and repeats; the escape; and between subcomponents.
        let marks: [Character]

        var type: Substring { fields[0] }
        /// Of a result (OBX): P for preliminary, F for final, C for corrected, or one of `unusableStatuses`.
        var status: String? { self[11] }

        /// Whether this result is a new version of an earlier one of its test in the same order. The samples of a
        /// tolerance test are not: they differ in their sub-id (field 4) or their time, and only some may be final yet.
        func revises(_ earlier: Segment) -> Bool {
            let isSameSample = self[4] == earlier[4] && self[14] == earlier[14]
            return isSameSample && status != earlier.status && status != "P"
        }

        /// The first component of each repeat of a field.
        func repeats(of field: Int) -> [String] {
            guard field < fields.count else { return [] }
            return fields[field].split(separator: marks[2]).compactMap {
                Segment(line: line, fields: [$0], marks: marks)[0]
            }
        }

        /// A specimen's code and its words, such as "UR Urine".
        func specimen(in field: Int) -> String? {
            [self[field], self[field, 2]].compactMap { $0 }.joined(separator: " ").nonEmpty
        }

        /// - Parameter component: From 1.
        subscript(field: Int, component: Int = 1) -> String? {
            guard field < fields.count else { return nil }
            let parts = fields[field].prefix { $0 != marks[2] }.split(
                separator: marks[1], omittingEmptySubsequences: false)
            guard component <= parts.count else { return nil }
            // An escape such as \F\ stands for one of the marks.
            let text = zip("FSRTE", [0, 1, 2, 4, 3]).reduce(String(parts[component - 1])) {
                $0.replacing("\(marks[3])\($1.0)\(marks[3])", with: String(marks[$1.1]))
            }
            return text.tidied.nonEmpty.flatMap { $0 == "\"\"" ? nil : $0 }
        }
    }

    private struct Observation {
        let segment: Segment
        let order: Segment?
        let patient: String?
        /// Counts the results that one order in one message has for one test.
        let repeatNumber: Int
        var notes: [String] = []
    }

    private static let byteLimit: Int = 16 << 20
    private static let unusableStatuses: [String: String] = [
        "I": "is still pending", "X": "could not be done", "D": "was withdrawn", "W": "was sent in error",
    ]

    private let parsed: ParsedImport
    private let dates: DateReader

    static func read(_ file: InputFile, into parsed: ParsedImport) throws {
        var observations: [Observation] = []
        var people: [String: String] = [:]
        var patient: String? = nil
        var order: Segment? = nil
        var previous: Substring = ""
        // By the line of the order, whose results come before its specimen.
        var specimens: [Int: String] = [:]
        // The last result so far of each test in the order.
        var latest: [String?: Observation] = [:]
        for segment in try segments(of: file) {
            switch segment.type {
            case "MSH": (patient, order) = (nil, nil)
            case "PID":
                // Fields 2 and 3 are ids, 5 is the name and 7 the date of birth.
                let name = [segment[5, 2], segment[5]].compactMap { $0 }.joined(separator: " ")
                patient = segment[3] ?? segment[2] ?? name
                people[patient ?? ""] = name.nonEmpty ?? patient
                parsed.births[patient ?? ""] = segment[7].map { String($0.prefix(8)) }
            case "OBR":
                order = segment
                latest = [:]
                specimens[segment.line] = segment.specimen(in: 15)
            case "SPM": if let order { specimens[order.line] = segment.specimen(in: 4) }
            case "OBX":
                let number = latest[segment[3]].map { $0.repeatNumber + (segment.revises($0.segment) ? 0 : 1) } ?? 1
                let observation = Observation(segment: segment, order: order, patient: patient, repeatNumber: number)
                observations.append(observation)
                latest[segment[3]] = observation
            case "NTE" where previous == "OBX":
                observations[observations.count - 1].notes += [segment[3]].compactMap { $0 }
            default: break
            }
            if segment.type != "NTE" { previous = segment.type }
        }
        let reader = HL7(parsed: parsed, dates: DateReader(parsed))
        let chosen = try parsed.choosePatient(among: people)
        for observation in observations {
            guard observation.patient == chosen else {
                parsed.leaveOut("Other people's results")
                continue
            }
            try parsed.attempt(line: observation.segment.line) {
                try reader.add(observation, of: observation.order.flatMap { specimens[$0.line] })
            }
        }
    }

    private static func segments(of file: InputFile) throws -> [Segment] {
        guard file.size <= byteLimit else { throw ImportError("An HL7 file can be at most \(byteLimit >> 20) MB.") }
        var segments: [Segment] = []
        var marks: [Character] = []
        let lines = try file.text().split(omittingEmptySubsequences: false) {
            $0 == "\r" || $0 == "\n" || $0 == "\r\n"
        }
        for (index, whole) in lines.enumerated() {
            // Transport adds control characters around a message, and each joined file may have a byte order mark.
            let line = whole.drop { $0 < "0" || $0 == "\u{FEFF}" }
            if line.hasPrefix("MSH"), line.count >= 8 { marks = Array(line.dropFirst(3).prefix(5)) }
            guard !marks.isEmpty, !line.isEmpty else { continue }
            let segment = Segment(
                line: index + 1, fields: line.split(separator: marks[0], omittingEmptySubsequences: false), marks: marks
            )
            // A result always reaches its status, which is field 11.
            if index == lines.count - 1, segment.fields.count == 1 || (segment.type == "OBX" && segment.status == nil) {
                throw ImportError.cutShort(file.baseName, "it ends in the middle of line \(index + 1)")
            }
            if ["MSH", "PID", "OBR", "OBX", "NTE", "SPM", "ORC"].contains(segment.type), segment.fields.count > 1 {
                segments.append(segment)
            }
        }
        return segments
    }

    /// A coded result has its code first, and its words after that.
    private static func words(of segment: Segment, given: String, isCritical: Bool) -> String? {
        switch segment[2] {
        case "CE", "CWE", "CNE": segment[5, 2] ?? segment[5, 9] ?? segment[5, 5] ?? segment[5]
        case "ST", "TX", "FT", "ID", "IS", nil: segment.repeats(of: 5).joined(separator: " ").nonEmpty
        case "SN": (given + (segment[5, 4] ?? "")).nonEmpty
        default: isCritical ? given.nonEmpty ?? "No value given" : nil
        }
    }

    /// A result's fields are 2 its type, 3 its test, 5 its value, 6 its unit, 7 its range, 8 its flags and 14 its time.
    /// An order's are 2 and 3 its numbers, 7 when it was collected and 22 when it was reported.
    private func add(_ observation: Observation, of specimen: String?) throws {
        let segment = observation.segment
        let codes = [1, 4].filter {
            segment[3, $0 + 2] == "LN" || segment[3, $0]?.wholeMatch(of: /[0-9]{1,6}-[0-9]/) != nil
        }.compactMap { segment[3, $0] }
        let names = [segment[3, 2], segment[3, 5], segment[3]].compactMap { $0 }
        let name = parsed.testName(among: names) ?? ""
        if let reason = Self.unusableStatuses[segment.status ?? ""] {
            throw InputProblem("\(name.excerpt) \(reason).")
        }
        let given =
            segment[2] == "SN" ? (segment[5] ?? "") + (segment[5, 2] ?? "") + (segment[5, 3] ?? "") : segment[5] ?? ""
        let (bound, number) = given.splittingBound
        var result = GivenResult(
            name: name, loinc: codes, specimen: specimen, flag: LabFlag(gravestOf: segment.repeats(of: 8)),
            units: [segment[6], segment[6, 2]].compactMap { $0 },
            moment: try dates.moment(segment[14] ?? observation.order?[7] ?? observation.order?[22]), provider: "HL7")
        if ["NM", "SN", "ST", "TX", nil].contains(segment[2]), NumberReader.isNumber(number) {
            result.value = try NumberReader(nil, answers: parsed.answers).number(
                number, line: segment.line, column: nil)
            result.bound = bound
        } else if let words = Self.words(of: segment, given: given, isCritical: result.flag?.isCritical == true) {
            result.words = words
        } else {
            throw InputProblem("\(name.excerpt) has no result that we can read.")
        }
        let ends = segment[7]?.rangeEnds
        result.range = (ends?.low.flatMap(Double.init), ends?.high.flatMap(Double.init))
        result.notes =
            ((segment.status == "P" ? ["Preliminary"] : []) + observation.notes).joined(separator: "\n").nonEmpty
        result.revision = ["P": .preliminary, "C": .corrected][segment.status ?? ""] ?? .final
        // Labs use their order numbers again in the end, so the year is part of it.
        result.ownID = (observation.order?[3] ?? observation.order?[2]).map {
            "order \($0) \(segment[3] ?? "") \(observation.repeatNumber) \(result.moment.day.components.year)"
        }
        try parsed.add(result)
    }
}
