import WellPathImport
import WellPathScreens

extension ImportSummary {
    func html(in context: PatientContext, isStored: Bool) -> HTML {
        let span = firstDay.map { first in
            [first, lastDay == first ? nil : lastDay].compactMap { $0.map(context.text) }.joined(separator: " to ")
        }
        let facts: [(String, String?)] = [
            ("From", formats.joined(separator: ", ")), ("Dates", span), ("It names", patientName),
            ("Time zone", span.map { _ in timeZone.replacing("_", with: " ") }),
            (isStored ? "Were here already" : "Already here", knownCount > 0 ? "\(knownCount), and not doubled" : nil),
        ]
        let changes = changes.html { "<p>\($0)</p>" }
        let head: HTML = """
            <p><span class="figure">\(total)<small> \(total == 1 ? "record" : "records")</small></span></p>\
            \(factList(class: "statistics", facts))\
            \(tally(counts))\(changes)\(notes.html { noteLine($0) })
            """
        let reasons = skipped.html { #"<li><span>\#($0.reason)</span><span class="note">\#($0.place)</span></li>"# }
        let more: HTML = #"<li><span class="note">And \#(skippedCount - skipped.count) more</span></li>"#
        let skips = foldingCard(
            "\(skippedCount) skipped",
            #"<ul class="ranges skips">\#(reasons)\#(if: skippedCount > skipped.count, more)</ul>"#,
            isOpen: !isStored && skipped.count <= 10)
        // An app's export holds much that nobody misses. In a person's own table, every row was put there on purpose.
        let mayBeMissed = !isStored && hasOwnColumns == true
        let leftOut = foldingCard("Not kept", tally(unused), isOpen: total == 0 || mayBeMissed)
        return "\(card(nil, head))\(if: skippedCount > 0, skips)\(if: !unused.isEmpty, leftOut)"
    }

    private func tally(_ counts: [String: Int]) -> HTML {
        #"<ul class="ranges">\#(counts.ranked.html { "<li>\($0)<b>\($1)</b></li>" })</ul>"#
    }
}
