extension ImportSummary {
    func html(in context: PatientContext, isStored: Bool) -> HTML {
        let span = firstDay.map { first in
            [first, lastDay == first ? nil : lastDay].compactMap { $0.map(context.text) }.joined(separator: " to ")
        }
        let facts: [(String, String?)] = [
            ("From", formats.joined(separator: ", ")), ("Dates", span), ("It names", patientName),
            ("Time zone", span.map { _ in timeZone }),
            (isStored ? "Were here already" : "Already here", knownCount > 0 ? "\(knownCount), and not doubled" : nil),
        ]
        let head: HTML = """
            <p><span class="figure">\(total)<small> \(total == 1 ? "record" : "records")</small></span></p>\
            <dl class="statistics">\(facts.html { title, value in value.html { "<div><dt>\(title)</dt><dd>\($0)</dd></div>" } })</dl>\
            \(tally(counts))\(notes.html { #"<p class="note">\#($0)</p>"# })
            """
        let reasons = skipped.html { #"<li><span>\#($0.reason)</span><span class="note">\#($0.place)</span></li>"# }
        let more: HTML = #"<li><span class="note">And \#(skippedCount - skipped.count) more</span></li>"#
        return """
            \(card(nil, head))\
            \(if: skippedCount > 0, fold("\(skippedCount) skipped", #"<ul class="ranges skips">\#(reasons)\#(if: skippedCount > skipped.count, more)</ul>"#, isOpen: !isStored && skipped.count <= 10))\
            \(if: !unused.isEmpty, fold(context.practice == nil ? "Kinds that WellPath does not keep" : "Left out", tally(unused), isOpen: total == 0))
            """
    }

    private func tally(_ counts: [String: Int]) -> HTML {
        #"<ul class="ranges">\#(counts.ranked.html { "<li>\($0)<b>\($1)</b></li>" })</ul>"#
    }

    private func fold(_ title: String, _ content: HTML, isOpen: Bool) -> HTML {
        #"<details class="card panel"\#(if: isOpen, " open")><summary>\#(title)\#(Icon.next.html)</summary>\#(content)</details>"#
    }
}
