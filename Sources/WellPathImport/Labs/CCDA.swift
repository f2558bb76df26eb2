import Foundation
import WellPathCore

/// The results and vital signs of a C-CDA, which is the summary that many patient portals let people download.
struct CCDA {
    /// The LOINC codes of the two sections that are read.
    private static let resultsCode: String = "30954-2"
    private static let vitalSignsCode: String = "8716-3"

    private let parsed: ParsedImport
    private let dates: DateReader
    /// The text of the section's own table, to which its entries may point for their names.
    private var narrative: [String: XMLElement] = [:]
    private let isLab: Bool

    static func read(_ file: InputFile, into parsed: ParsedImport) throws {
        let document = try XMLElement.root(of: file)
        let patient = document.child("recordTarget", "patientRole", "patient")
        let name = patient?.child("name")
        let parts = (name?.children("given").prefix(1) ?? []) + (name?.children("family") ?? [])
        let title = parts.map(\.text.tidied).joined(separator: " ").nonEmpty ?? name?.text.tidied.nonEmpty
        let born = patient?.child("birthTime")?["value"].map { String($0.prefix(8)) }
        // Each hospital has its own id for a person.
        let id = title.map { [$0.lowercased(), born].compactMap { $0 }.joined(separator: " ") }
        if let id { parsed.births[id] = born }
        guard try parsed.choosePatient(among: id.map { [$0: title ?? $0] } ?? [:]) == id else {
            return parsed.leaveOut("Other people's documents")
        }
        let sections = document.descendants("section")
        for section in sections {
            let code = section.child("code")?["code"]
            guard code == resultsCode || code == vitalSignsCode else {
                parsed.leaveOut(
                    "The section \(section.child("title")?.text.tidied ?? "with no title")",
                    count: max(1, section.children("entry").count))
                continue
            }
            if section.children("entry").isEmpty, section.child("text")?.descendants("td").isEmpty == false {
                parsed.leaveOut("The table of \(code == resultsCode ? "results" : "vital signs"), which is only text")
            }
            var reader = CCDA(parsed: parsed, dates: DateReader(parsed), isLab: code == resultsCode)
            section.child("text").map { reader.index($0) }
            for entry in section.children("entry") { try reader.read(entry) }
        }
        if !sections.contains(where: { $0.child("code")?["code"] == resultsCode }) {
            parsed.note("This C-CDA has no section of results.")
        }
    }

    private mutating func index(_ element: XMLElement) {
        if let id = element["ID"] { narrative["#\(id)"] = element }
        for child in element.children { index(child) }
    }

    private func read(_ entry: XMLElement) throws {
        let panel = entry.child("organizer")
        for observation in entry.descendants("observation") {
            try parsed.attempt(line: nil) { try add(observation, in: panel) }
        }
    }

    private func add(_ observation: XMLElement, in panel: XMLElement?) throws {
        let concepts = observation.child("code").map { [$0] + $0.children("translation") } ?? []
        let codes = concepts.filter { $0["codeSystem"] == LOINC.identifier }.compactMap { $0["code"] }
        let names = [text(of: observation.child("code", "originalText"))] + concepts.map { $0["displayName"] }
        let name = parsed.testName(among: names.compactMap { $0 }) ?? codes.first.map { "LOINC \($0)" } ?? ""
        let status = observation.child("statusCode")?["code"] ?? ""
        guard !["cancelled", "aborted", "nullified"].contains(status), observation["negationInd"] != "true" else {
            throw InputProblem("\(name.excerpt) is marked as not done.")
        }
        let time = [observation, panel].lazy.compactMap { $0?.child("effectiveTime") }.compactMap {
            $0["value"] ?? $0.child("low")?["value"]
        }.first
        let specimen = (observation.child("specimen") ?? panel?.child("specimen"))?.descendants("code").first?[
            "displayName"]
        var result = GivenResult(
            name: name, loinc: codes, specimen: specimen,
            flag: LabFlag(gravestOf: observation.children("interpretationCode").compactMap { $0["code"] }), units: [],
            moment: try dates.moment(time), provider: "C-CDA")
        try read(observation.child("value"), into: &result)
        guard isLab || parsed.isMarker(result) else { return parsed.leaveOut(name) }
        let range = observation.child("referenceRange", "observationRange")
        let written = text(of: range?.child("text") ?? range?.child("value"))?.rangeEnds
        result.range = (
            (range?.child("value", "low")?["value"] ?? written?.low).flatMap { Double($0) },
            (range?.child("value", "high")?["value"] ?? written?.high).flatMap { Double($0) }
        )
        if status == "active" { result.revision = .preliminary }
        try parsed.add(result)
    }

    /// A value is a quantity, an interval with one end for a result such as <5, a coded concept or text.
    private func read(_ value: XMLElement?, into result: inout GivenResult) throws {
        let ends = ["low", "high"].compactMap { value?.child($0) }.filter {
            $0["value"] != nil && ($0.name == "high" || $0["value"] != "0")
        }
        let quantity = ends.count == 1 ? ends.first : value
        // A unit that has no UCUM code is given as text.
        let translation = quantity?.child("translation")
        if let number = (quantity?["value"] ?? translation?["value"]).flatMap({ Double($0) }), number.isFinite {
            result.value = number
            result.units = [quantity?["unit"], text(of: translation?.child("originalText"))].compactMap { $0 }.filter {
                $0 != "1"
            }
            let isInclusive = quantity?["inclusive"] != "false"
            if quantity?.name == "high" { result.bound = isInclusive ? .atMost : .below }
            if quantity?.name == "low" { result.bound = isInclusive ? .atLeast : .above }
        } else if let words = value?["displayName"] ?? text(of: value?.child("originalText") ?? value) {
            result.read(text: words)
        } else {
            throw InputProblem("\(result.name.excerpt) has no result that we can read.")
        }
    }

    private func text(of element: XMLElement?) -> String? {
        let referenced = element?.child("reference")?["value"].flatMap { narrative[$0] }
        return (element?.text.tidied.nonEmpty ?? referenced?.text.tidied.nonEmpty)?.split(
            whereSeparator: \.isWhitespace
        ).joined(separator: " ")
    }
}
