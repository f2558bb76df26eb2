import Foundation
import WellPathCore

/// FHIR R4: a bundle of any type, one bare resource, or a resource to a line. Observations and the health history are kept.
final class FHIR {
    private static let mostObservations: Int = ImportLimits.rows / 10

    private let parsed: ParsedImport
    private let dates: DateReader
    private var observations: [(resource: JSON, references: [String], line: Int)] = []
    /// By every reference to an observation:
    /// the date of the report or panel that lists it, and that one's own references.
    private var listedOn: [String: String] = [:]
    private var listedBy: [String: [String]] = [:]
    /// What each specimen is, by every reference to it.
    private var specimens: [String: String] = [:]
    private var history: [(resource: JSON, line: Int)] = []
    /// What each medicine is called, by every reference to it.
    private var medicines: [String: String] = [:]
    private var patientResources: [String: JSON] = [:]
    /// By every reference to a patient.
    private var patients: [String: (id: String, name: String)] = [:]

    /// - Parameter isOwn: For the records in a person's phone export, which each hospital files under its own id.
    static func read(_ file: InputFile, into parsed: ParsedImport, isOwn: Bool) throws {
        let reader = FHIR(parsed)
        if try hasResourceOnEachLine(file) { try reader.readLines(of: file) } else { try reader.read(file) }
        try reader.finish(isOwn: isOwn)
    }

    /// NDJSON, as a bulk export writes it.
    private static func hasResourceOnEachLine(_ file: InputFile) throws -> Bool {
        let lines = try file.start().split(maxSplits: 2, whereSeparator: \.isNewline)
        return lines.count > 1 && lines[0].hasSuffix("}") && lines[1].hasPrefix("{") || file.name.hasSuffix(".ndjson")
    }

    /// - Parameter ownLine: For a file that is one line of another.
    private func read(_ file: InputFile, at ownLine: Int? = nil) throws {
        try JSONStream.read(
            file, wanting: { $0 == ["entry", "*"] || $0 == ["*"] },
            visit: { path, value, line in
                try self.hold(
                    path.count < 2 ? value : value["resource"], url: value["fullUrl"]?.string, line: ownLine ?? line)
            })
    }

    private func readLines(of file: InputFile) throws {
        let next = try file.openText()
        let lineEnd: UInt8 = try file.start().contains("}\r{") ? 0x0D : 0x0A
        var held: [UInt8] = []
        var number: Int = 0
        var isAtEnd: Bool = false
        while !isAtEnd {
            let chunk = try next()
            isAtEnd = chunk.isEmpty
            held += isAtEnd ? [lineEnd] : chunk
            guard held.count <= ImportLimits.documentBytes else {
                throw ImportError("Line \(number + 1) of \(file.baseName) is far longer than any in a real export.")
            }
            guard isAtEnd || chunk.contains(lineEnd) else { continue }
            let lines = held.split(separator: lineEnd, omittingEmptySubsequences: false)
            for line in lines.dropLast() {
                number += 1
                guard line.contains(where: { $0 > 0x20 }) else { continue }
                do { try read(InputFile(named: file.name, holding: Array(line)), at: number) } catch is ImportError
                    where observations.count < Self.mostObservations
                {
                    parsed.skip("It is not valid JSON.", line: number)
                }
            }
            held = Array(lines[lines.count - 1])
        }
    }

    private init(_ parsed: ParsedImport) {
        self.parsed = parsed
        dates = DateReader(parsed)
    }

    private func hold(_ resource: JSON?, url: String?, line: Int, container: String? = nil) throws {
        guard let resource, resource.array == nil else { return }
        guard let type = resource["resourceType"]?.string?.nonEmpty else {
            return parsed.skip("It has no resourceType.", line: line)
        }
        guard type != "Bundle" else {
            // The outermost bundle's entries have been taken out already, but another may stand inside it.
            for entry in resource["entry"]?.array ?? [] {
                try hold(entry["resource"], url: entry["fullUrl"]?.string, line: line)
            }
            return
        }
        guard observations.count + history.count < Self.mostObservations else {
            throw ImportError("The file holds more than \(Self.mostObservations) observations.")
        }
        let id = resource["id"]?.string ?? "line \(line)"
        let references = container.map { ["\($0)#\(id)"] } ?? ["\(type)/\(id)"] + [url].compactMap { $0 }
        let members = ["result", "hasMember"].flatMap { resource[$0]?.array ?? [] }
        for member in members.compactMap({ $0["reference"]?.string }) {
            let reference = member.hasPrefix("#") ? (container ?? references[0]) + member : Self.local(member)
            listedOn[reference] = Self.date(of: resource) ?? (type == "Observation" ? nil : resource["issued"]?.string)
            listedBy[reference] = references
        }
        for inner in resource["contained"]?.array ?? []
        where inner["resourceType"] == "Observation" || inner["resourceType"] == "Specimen" {
            try hold(inner, url: nil, line: line, container: references[0])
        }
        switch type {
        case "Observation": observations.append((resource, references, line))
        case "Patient":
            let name = resource["name"]?.array?.first
            let words = (name?["given"]?.array ?? []) + [name?["family"]].compactMap { $0 }
            parsed.births[id] = resource["birthDate"]?.string
            let identifiers = resource["identifier"]?.array ?? []
            let number = identifiers.first { $0["type"]?["coding"]?.array?.first?["code"] == "MR" } ?? identifiers.first
            parsed.numbers[id] = number?["value"]?.string
            patientResources[id] = resource
            for reference in references {
                patients[reference] = (
                    id, name?["text"]?.string ?? words.compactMap(\.string).joined(separator: " ").nonEmpty ?? id
                )
            }
        case "Specimen": for reference in references { specimens[reference] = Self.words(in: resource["type"]) }
        case "Medication": for reference in references { medicines[reference] = Self.words(in: resource["code"]) }
        case _ where FHIRHistory.types.contains(type): history.append((resource, line))
        case "DiagnosticReport": if members.isEmpty { parsed.leaveOut("Reports that hold only text or a document") }
        default: parsed.leaveOut(type.inWords)
        }
    }

    private func finish(isOwn: Bool) throws {
        func subject(_ resource: JSON) -> (id: String, name: String)? {
            let link = resource["subject"] ?? resource["patient"]
            guard !isOwn, let reference = link?["reference"]?.string.map(Self.local) else { return nil }
            let id = reference.replacing("Patient/", with: "").replacing("urn:uuid:", with: "")
            return patients[reference] ?? (id, link?["display"]?.string ?? id)
        }
        let resources = observations.map(\.resource) + history.map(\.resource)
        let chosen = try parsed.choosePatient(among: Dictionary(resources.compactMap(subject)) { first, _ in first })

        let reader = FHIRHistory(parsed: parsed, medicines: medicines)
        // A file may hold other patients whom nothing is about, such as a mother.
        let isOnlyPatient = patientResources.count == 1 && chosen == nil && parsed.answers["patient"] == nil
        var entries =
            (isOnlyPatient ? patientResources.first?.value : patientResources[chosen ?? ""]).map(reader.contacts) ?? []
        for (resource, line) in history {
            guard subject(resource).map({ $0.id == chosen }) ?? true else {
                parsed.leaveOut("Other people's results")
                continue
            }
            try parsed.attempt(line: line) { entries += try reader.entries(in: resource) }
        }
        parsed.history += entries

        for (resource, references, line) in observations {
            guard subject(resource).map({ $0.id == chosen }) ?? true else {
                parsed.leaveOut("Other people's results")
                continue
            }
            let categories = (resource["category"]?.array ?? []).flatMap { $0["coding"]?.array ?? [] }.compactMap {
                $0["code"]?.string
            }
            guard !categories.contains("survey"), !categories.contains("social-history") else {
                parsed.leaveOut("Answers to questionnaires")
                continue
            }
            let parts = resource["component"]?.array ?? []
            let isPanel =
                resource["valueQuantity"] == nil && Self.words(of: resource) == nil
                && (!parts.isEmpty || resource["hasMember"] != nil)
            for part in (isPanel ? [] : [resource]) + parts {
                try parsed.attempt(line: line) {
                    try add(
                        part, of: resource, references: references,
                        isLab: categories.isEmpty || categories.contains { $0.lowercased().hasPrefix("lab") })
                }
            }
        }
    }

    private func add(_ part: JSON, of resource: JSON, references: [String], isLab: Bool) throws {
        let codings = part["code"]?["coding"]?.array ?? []
        let names = ([part["code"]?["text"]] + codings.map { $0["display"] }).compactMap { $0?.string?.tidied.nonEmpty }
        let codes = codings.filter { $0["system"]?.string == LOINC.system }.compactMap { $0["code"]?.string }
        let name = parsed.testName(among: names) ?? codes.first.map { "LOINC \($0)" } ?? ""
        let status = resource["status"]?.string ?? ""
        guard !["cancelled", "entered-in-error"].contains(status) else {
            throw InputProblem("\(name.excerpt) is marked as \(status).")
        }
        var result = GivenResult(
            name: name, loinc: codes, flag: Self.flag(of: part), units: [],
            moment: try dates.moment(date(of: resource, references)),
            provider: "FHIR")
        if let quantity = part["valueQuantity"], let value = quantity["value"]?.lenientNumber {
            result.value = value
            result.bound = quantity["comparator"]?.string.flatMap(ResultBound.init)
            result.units = [quantity["code"], quantity["unit"]].compactMap { $0?.string?.nonEmpty }
        } else if let text = part["valueString"]?.string?.tidied.nonEmpty {
            result.read(text: text)
        } else if let value = part["valueInteger"]?.lenientNumber {
            result.value = value
        } else if let words = Self.words(of: part) ?? (result.flag?.isCritical == true ? "No value given" : nil) {
            result.words = words
        } else {
            throw InputProblem("\(name.excerpt) has no result that we can read.")
        }
        let specimen = resource["specimen"]?["reference"]?.string.map {
            $0.hasPrefix("#") ? references[0] + $0 : Self.local($0)
        }
        result.specimen = specimen.flatMap { specimens[$0] } ?? resource["specimen"]?["display"]?.string
        // A pain score or a head's circumference is no lab test.
        guard isLab || result.flag?.isCritical == true || parsed.isMarker(result) else {
            return parsed.leaveOut(name)
        }
        let range = part["referenceRange"]?.array?.first
        result.range = (range?["low"]?["value"]?.lenientNumber, range?["high"]?["value"]?.lenientNumber)
        result.notes = part["note"]?.array?.compactMap { $0["text"]?.string }.joined(separator: "\n").nonEmpty
        result.ownID = resource["id"]?.string.map { "\($0.stored(100)) \(codes.first ?? name)" }
        result.revision = Self.isCorrection(resource) ? .corrected : status == "preliminary" ? .preliminary : .final
        try parsed.add(result)
    }

    private static func words(of part: JSON) -> String? {
        let answer: String? = part["valueBoolean"].map { $0 == true ? "Positive" : "Negative" }
        return part["valueString"]?.string?.tidied.nonEmpty ?? words(in: part["valueCodeableConcept"]) ?? answer
    }

    static func words(in concept: JSON?) -> String? {
        let displays = (concept?["coding"]?.array ?? []).map { $0["display"] }
        return ([concept?["text"]] + displays).compactMap { $0?.string?.tidied.nonEmpty }.first
    }

    /// An interpretation is a list in R4, and a single concept in the older records that phones still hold.
    private static func flag(of part: JSON) -> LabFlag? {
        let concepts = part["interpretation"].map { $0.array ?? [$0] } ?? []
        let texts = concepts.flatMap { concept in
            (concept["coding"]?.array ?? []).flatMap { [$0["code"], $0["display"]] } + [concept["text"]]
        }
        return LabFlag(gravestOf: texts.compactMap { $0?.string })
    }

    /// Its own date, or else that of whatever lists it, or else when it was issued.
    private func date(of resource: JSON, _ references: [String]) -> String? {
        let listing = sequence(first: references) { $0.lazy.compactMap { self.listedBy[$0] }.first }.prefix(5).joined()
        return Self.date(of: resource) ?? listing.lazy.compactMap { self.listedOn[$0] }.first
            ?? resource["issued"]?.string
    }

    private static func isCorrection(_ resource: JSON) -> Bool {
        resource["status"] == "amended" || resource["status"] == "corrected"
    }

    private static func date(of resource: JSON) -> String? {
        (resource["effectiveDateTime"] ?? resource["effectiveInstant"] ?? resource["effectivePeriod"]?["start"])?.string
    }

    /// `https://host/fhir/Observation/1` as `Observation/1`.
    static func local(_ reference: String) -> String {
        reference.hasPrefix("http") ? reference.split(separator: "/").suffix(2).joined(separator: "/") : reference
    }
}
