/// A summary for an appointment, which prints on one page or two.
struct VisitReportPage {
    static let path: String = "/report"

    let visit: Visit

    private var context: PatientContext { visit.context }

    private var name: String {
        visit.chart?.consent.knownAs ?? context.profile.displayName ?? visit.session.account.email
    }

    func show() async throws -> Response {
        let report = try await VisitReport(context)
        let habits = report.habits.items.html {
            """
            <li><span>\($0.name)</span>\
            <span>\($0.average.description) <small>on \($0.days.counting("day"))</small></span></li>
            """
        }
        let goals = report.goals.items.html { line in
            """
            <li><span>\(line.title)</span><span>\(line.bounds)\
            \(line.latest.html { " <small>\($0.isMet ? "met" : "not met")</small>" })</span></li>
            """
        }
        let medicines = report.medications.items.map { Self.clipped($0.line, to: 80) }.joined(separator: "; ")
        let note = report.note.html {
            """
            <p>\(Self.clipped($0.body, to: 500))</p><p>\
            <small>\($0.enteredBy), \(context.text(context.day(of: $0.createdAt)))</small></p>
            """
        }
        let habitsPart = part(
            "Habits: daily mean, last \(VisitReport.habitDays) days", "<ul>\(habits)</ul>",
            omitted: report.habits.omitted)
        let screeningsPart = part(
            "Screenings due",
            "<p>\(report.dueScreenings.joined(separator: ", "))</p><p><small>None has a recent record.</small></p>")
        let medicinesPart = part(
            "Medicines", "<p>\(medicines.isEmpty ? "None listed" : medicines)</p>", omitted: report.medications.omitted)
        let key: HTML = """
            Results in bold are outside their best range, which is often narrower than a lab's; H! and L! mark those \
            far outside it. A result with no name beside its date came from the patient.
            """
        let content: HTML = """
            <div class="actions">\
            <button class="button" type="button" data-prints hidden>Print or save as PDF</button></div>\
            <article class="report">\(heading)\(attention(report))\(score(report))\(results(report))\
            <div class="report-parts">\
            \(part("Conditions", "<p>\(context.conditionList)</p>"))\(medicinesPart)\
            \(if: !report.habits.items.isEmpty, habitsPart)\
            \(if: !report.goals.items.isEmpty, part("Goals", "<ul>\(goals)</ul>", omitted: report.goals.omitted))\
            \(if: !report.dueScreenings.isEmpty, screeningsPart)\
            \(if: report.note != nil, part("Latest note", note))</div>\
            <p><small>End of the report on \(name). \(if: !report.results.items.isEmpty, "\(key) ")\
            The score and its ranges are WellPath's own, and are no diagnosis.\
            \(if: context.profile.hidesWeight, " Weight is left out at the patient's wish.")</small></p></article>
            """
        return visit.show(
            Page(
                title: "Visit report", section: .results, back: visit.chart == nil ? ("/results", "Results") : nil,
                content: content))
    }

    private static func clipped(_ text: String, to length: Int) -> String {
        text.count > length ? text.prefix(length - 1) + "…" : text
    }

    private func part(_ title: String, _ content: HTML, omitted: Int = 0) -> HTML {
        """
        <section><h2>\(title)</h2>\(content)\
        \(if: omitted > 0, "<p><small>And \(omitted) more in the record.</small></p>")</section>
        """
    }

    private var heading: HTML {
        let facts = [
            context.profile.birthDate.map { "Born \(context.text($0)), aged \(context.today.years(since: $0))" },
            context.profile.gender?.rawValue,
            visit.chart?.consent.recordNumber.map { "no. \($0)" },
        ]
        return """
            <header><div><h2>\(name)</h2>\
            <p>\(factLine(facts))</p></div>\
            <p>WellPath visit report<br>\(context.text(context.today))\
            \(visit.chart.html { "<br>\($0.access.staff.practiceName)" })</p></header>
            """
    }

    private func attention(_ report: VisitReport) -> HTML {
        let rows = report.notices.items.html { notice in
            let marker = notice.subjectType == .marker ? context.catalog.marker(notice.subjectId) : nil
            let subject = marker.map {
                context.hides($0)
                    ? "A hidden measurement"
                    : "\(context.name(of: $0)) \(context.quantity(notice.value ?? 0, notice.comparator, of: $0))"
            }
            return """
                <li class="\(notice.urgency.rawValue)"><span>\
                <b>\(subject ?? notice.title)</b> <small>\(context.text(notice.observedOn))</small></span>\
                <span class="urgency">\(notice.urgency == .today ? "Urgent" : "To discuss")</span></li>
                """
        }
        guard !report.notices.items.isEmpty else { return "" }
        return part("Needs attention", "<ul>\(rows)</ul>", omitted: report.notices.omitted)
    }

    private func score(_ report: VisitReport) -> HTML {
        guard let points = report.overall?.points else { return "" }
        let pillars = report.pillars.html { pillar, score in
            let fraction = score?.points.map { $0 / Scoring.maximum }
            return """
                <li class="tint-\(pillar.color)"><span>\(pillar.name)</span>\
                <b>\(fraction.map { ($0 * 100).text(places: 0) } ?? "–")</b>\(bar(fraction ?? 0))</li>
                """
        }
        return """
            <section class="report-score"><p><span class="figure">\(whole: points / 10)<small> / 100</small></span>\
            <small>\(whole: (report.overall?.coverage ?? 0) * 100)% coverage</small>\
            \(report.change.html { "<small>\(delta($0, places: 1)) in \(Attention.changeDays) days</small>" })</p>\
            <ul>\(pillars)</ul></section>
            """
    }

    private func results(_ report: VisitReport) -> HTML {
        let rows = report.results.items.html { line, earlier in
            let source =
                line.row.dataSource == .calculated ? "calculated" : line.row.enteredBy.map { Self.clipped($0, to: 24) }
            // A bare H or L would contradict a category such as "Acceptable", so the mild ones go by their words.
            let mark: HTML = line.flag?.tone == .poor ? line.flagMark : ""
            let before = earlier.html {
                "\($0.quantity.description) <small>\(context.text($0.row.localDay))</small>"
            }
            return """
                <tr><th scope="row">\(Self.clipped(line.title, to: 36))</th>\
                <td\(line.flagClass)>\(line.quantity.description)\(mark)</td>\
                <td class="category">\(line.band?.label)</td>\
                <td class="taken">\(context.text(line.row.localDay)) <small>\(source)</small></td>\
                <td class="before">\(before)</td></tr>
                """
        }
        let headings = ["Test", "Latest", "Category", "Date", "Before"].html { #"<th scope="col">\#($0)</th>"# }
        let table: HTML = """
            <div class="scrolls" role="region" aria-label="Results" tabindex="0"><table><thead>\
            <tr>\(headings)</tr></thead><tbody>\(rows)</tbody></table></div>
            """
        return part(
            "Results", report.results.items.isEmpty ? "<p>None recorded</p>" : table, omitted: report.results.omitted)
    }
}
