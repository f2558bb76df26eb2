import SwiftUI
import WellPathClient

/// The fourth level of the score, for a marker.
struct MarkerView: View {
    let name: String
    @State private var period: Period = .all

    var body: some View {
        ScreenView(.marker(name, period)) { screen, context in
            let newest = screen.readings.first
            Notices(cards: NoticeCard.all(context) { $0.subjectId == name })
            Figure(
                caption: [newest.map { context.text($0.row.localDay) }, newest?.band?.label].line,
                quantity: newest?.quantity)
            HistorySection(chart: screen.chart, period: $period)
            Section("Results") {
                EditButtonRow("Add a result", opens: .report(screen.marker?.type ?? .biomarker))
                Each(screen.readings) { reading($0, in: context) }
            }
            if !screen.ranges.isEmpty {
                Section("Ranges") { Each(screen.ranges) { Row($0.band.label, value: $0.bounds) } }
            }
            ContributionsSection(contributions: screen.contributions)
            if let marker = screen.marker {
                Prose(paragraphs: [("What it is", marker.about.what), ("Why it matters", marker.about.why)])
                Sources(sources: marker.sources)
            }
        }
    }

    @ViewBuilder private func reading(_ line: ReadingLine, in context: PatientContext) -> some View {
        let (day, detail) = (
            context.text(line.row.localDay), [line.band?.label, line.row.dataSource.origin, line.row.notes].line
        )
        if line.isEditable {
            EditButtonRow(day, detail: detail, value: line.quantity.description, opens: .reading(line.row))
        } else {
            Row(day, detail: detail, value: line.quantity.description)
        }
    }
}

/// The fourth level, for a question.
struct AnswerView: View {
    let number: String
    @State private var period: Period = .all

    var body: some View {
        ScreenView(.answer(number, period)) { screen, context in
            Section {
                Text(screen.question.text)
                EditButtonRow(
                    screen.current?.responseText ?? "Answer it", detail: screen.current?.dataSource.origin,
                    opens: .questions(pillar: screen.pillar.id))
            }
            HistorySection(chart: screen.chart, period: $period)
            ContributionsSection(contributions: screen.contributions)
            Section("Answers") {
                Each(screen.answers) {
                    Row($0.responseText ?? "", detail: $0.dataSource.origin, value: context.text($0.localDay))
                }
            }
            Prose(paragraphs: [("Why it matters", screen.question.about.why)])
            Sources(sources: screen.question.sources)
        }
    }
}

struct ResultsView: View {
    var body: some View {
        ScreenView(.results()) { screen, context in
            Notices(cards: NoticeCard.all(context))
            EditButtonRow("Add a lab report", opens: .report(.biomarker))
            EditButtonRow("Add measurements", opens: .report(.biometric))
            Each(screen.sections) { title, lines in
                Section(title) {
                    Each(lines) { line in
                        LinkRow(
                            line.title, detail: [line.band?.label, context.text(line.row.localDay)].line,
                            value: line.quantity.description, to: .marker(line.marker?.key ?? line.row.markerName))
                    }
                }
            }
        }
    }
}

struct QuestionsView: View {
    var body: some View {
        ScreenView(.questions()) { screen, context in
            let (questionnaire, checkIn) = screen
            Notices(cards: NoticeCard.all(context) { $0.subjectType == .screener })
            if context.hasProfile {
                if !checkIn.questions.isEmpty {
                    EditButtonRow("Check in", detail: checkIn.isDue ? "Due now" : nil, opens: .checkIn)
                }
                Each(questionnaire.sections) { section in
                    let (answered, asked) = questionnaire.progress(of: [section])
                    EditButtonRow(
                        section.pillar.name, value: "\(answered) of \(asked)",
                        opens: .questions(pillar: section.pillar.id))
                }
            } else {
                EditButtonRow("About you", detail: "Age and sex decide which questions apply", opens: .profile)
            }
        }
    }
}
