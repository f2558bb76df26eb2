extension PatientContext {
    /// The notices about this pillar's own items, and every urgent one.
    func noticeCards(concerning screen: PillarScreen) -> HTML {
        let ids = Set(Component.allCases.flatMap(screen.items(of:)).map(\.row.itemId))
        return noticeCards { notice in
            let questions = catalog.screeners[notice.subjectId]?.questions ?? []
            return notice.urgency == .today || !ids.isDisjoint(with: [notice.subjectId] + questions.map(\.description))
        }
    }

    func noticeCards(where isRelevant: (NoticeRow) -> Bool = { _ in true }) -> HTML {
        NoticeCard.all(self, where: isRelevant).html { card in
            let subjects = card.subjects.html { text, date, marker in
                let subject: HTML = marker.map { #"<a href="/markers/\#($0.key)">\#(text)</a>"# } ?? "\(text)"
                return #"<p><b>\#(subject)</b> <span class="date">\#(date)</span></p>"#
            }
            return """
                <section class="notice \(card.urgency.rawValue)">\(Icon.warning.html)<div><h2>\(card.title)</h2>\
                \(subjects)\(if: practice != nil, "<p>The patient is told:</p>")\
                \(card.paragraphs.html { "<p>\($0)</p>" })\
                \(card.crisisLine.html { "<p><b>\($0)</b></p>" })</div></section>
                """
        }
    }
}
