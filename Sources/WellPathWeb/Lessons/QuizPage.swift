/// A quiz, or the marks of the last attempt at it.
struct QuizPage {
    let page: LessonPage

    private var visit: Visit { page.visit }
    private var lesson: Lesson { page.lesson }
    private var needed: Int { Int((Double(lesson.quiz.count) * SubmitQuiz.passPercentage / 100).rounded(.up)) }

    func show() async throws -> Response {
        var form = visit.form(startingFrom: Form())
        if visit.isSubmitting {
            if await visit.save(lesson.attempt(from: &form), from: &form) { return .redirect(to: lesson.path) }
        } else if visit.request.query["again"] == nil,
            case let marks = try await visit.context.backend.answer(ReviewQuiz(contentId: lesson.id)), !marks.isEmpty
        {
            return page.respond(review(marks))
        }
        let questions = lesson.quiz.enumerated().html { index, question in
            let choices = question.options.enumerated().map { (value: "\($0)", title: $1) }
            return """
                <div class="card thread">\
                \(form.radios(Lesson.field(ofQuestion: index), "\(index + 1). \(question.text)", choices))</div>
                """
        }
        let fields: HTML = "\(questions)\(actionBar(submit("Check my answers")))"
        let rules = visit.wording(
            "Get \(needed) of \(lesson.quiz.count) to pass. You can try as often as you like.",
            inChart: "Only the patient can take it.")
        return page.respond(
            """
            <p class="lead">\(lesson.summary) \(rules)</p>\
            \(visit.element(form, fields, failure: "It is not marked yet."))\(provenance)
            """, form: form)
    }

    private var provenance: HTML { lesson.isBuiltIn ? #"<p class="note">\#(Library.provenance)</p>"# : "" }

    private func review(_ marks: [ReviewQuiz.Mark]) -> HTML {
        let right = marks.count(where: \.isRight)
        let verdict =
            right >= needed
            ? "You passed."
            : page.line.status == .completed
                ? "You passed before, and that stands." : "You need \(needed) to pass. Read why below, then try again."
        let again = button("Try again", to: lesson.path + "?again", isQuiet: right >= needed)
        let outcome = visit.wording(verdict, inChart: page.line.status == .completed ? "Passed." : "Not passed yet.")
        let cards = zip(lesson.quiz, marks).enumerated().html { index, pair in
            let (question, mark) = pair
            func option(_ index: Int) -> String? {
                question.options.indices.contains(index) ? question.options[index] : nil
            }
            let source = mark.articleId.flatMap(page.library.line).html {
                #"<p><a href="\#($0.lesson.path)">Read: \#($0.lesson.title)</a></p>"#
            }
            let chosen: HTML =
                #"<p class="option poor"><b>\#(visit.wording("You chose", inChart: "Chosen"))</b>\#(option(mark.choice))</p>"#
            return """
                <section class="card marked"><h2>\(index + 1). \(question.text)</h2>\
                \(if: !mark.isRight, chosen)\
                <p class="option good"><b>\(mark.isRight ? "Right" : "The answer")</b>\(option(mark.answer))</p>\
                <p>\(mark.explanation)</p>\(if: !mark.isRight, source)</section>
                """
        }
        return """
            <section class="card latest" role="status"><p><span class="figure">\(right)\
            <small> of \(marks.count) right</small></span></p>\
            <p>\(outcome)</p></section>\(cards)\
            <div class="actions">\(if: visit.chart == nil, again)</div>\
            \(page.upNext)\(provenance)
            """
    }
}
