/// Results that call for a clinician. Those with one message share a card, as a blood pressure's two numbers may.
package struct NoticeCard: Sendable {
    /// After this many days, a notice says that its result is an old one.
    private static let recentDays: Int = 30

    package let urgency: Urgency
    /// With the marker to lead to, unless it is hidden.
    package let subjects: [(text: String, date: String, marker: Marker?)]
    package let paragraphs: [String]
    package let crisisLine: String?

    package var title: String { urgency == .today ? "Get medical advice today" : "Book an appointment" }

    /// Most urgent first. They go above the score, and above anything else on a screen.
    package static func all(_ context: PatientContext, where isRelevant: (NoticeRow) -> Bool = { _ in true })
        -> [NoticeCard]
    {
        let relevant = context.notices.filter(isRelevant)
        return relevant.enumerated().compactMap { index, notice in
            guard relevant.firstIndex(where: { $0.message == notice.message }) == index else { return nil }
            return NoticeCard(notice, naming: relevant.filter { $0.message == notice.message }, in: context)
        }
    }

    private init(_ lead: NoticeRow, naming notices: [NoticeRow], in context: PatientContext) {
        func marker(of notice: NoticeRow) -> Marker? {
            notice.subjectType == .marker ? context.catalog.marker(notice.subjectId) : nil
        }
        (urgency, crisisLine) = (lead.urgency, lead.crisisLine)
        subjects = notices.map { notice in
            let date = context.text(notice.observedOn)
            guard let marker = marker(of: notice), let value = notice.value else { return (notice.title, date, nil) }
            guard !context.hides(marker) else { return ("A measurement that you have hidden", date, nil) }
            return (
                "\(context.name(of: marker)) \(context.quantity(value, notice.comparator, of: marker))", date, marker
            )
        }
        let message =
            marker(of: lead).map(context.hides) == true
            ? "It needs a clinician's attention. You can ask them not to tell you the number." : lead.message
        let isOld = lead.observedOn.distance(to: context.today) > Self.recentDays
        paragraphs =
            [message]
            + (isOld
                ? ["This is not recent, but nothing newer is recorded. If it was checked again, add that result."] : [])
    }
}
