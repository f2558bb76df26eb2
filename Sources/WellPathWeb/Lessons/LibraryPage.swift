struct LibraryPage {
    static let path: String = "/learn"

    let visit: Visit

    func show() async throws -> Response {
        let library = try await Library(visit.context)
        let groups = visit.context.catalog.pillars.html { pillar in
            #"<div class="tint-\#(pillar.color)">\#(list(pillar.name, library.lines(of: pillar).map { $0.listRow() }))</div>"#
        }
        let others = list("More", library.lines.filter(\.lesson.pillars.isEmpty).map { $0.listRow() })
        let content: HTML = """
            <p class="lead">Lessons earn a tenth of each pillar. You have done \(library.lines.count { $0.status == .completed }) of \(library.lines.count).</p>\
            <div class="shelves">\(groups)\(others)</div><p class="note">\(Library.provenance)</p>
            """
        return visit.show(Page(title: "Learn", section: .browse, back: ("/browse", "Browse"), content: content))
    }
}

extension Lesson {
    var path: String { "\(LibraryPage.path)/\(id)" }
    var icon: Icon { type == .quiz ? .questions : type == .video ? .video : .book }
}

extension LessonLine {
    /// - Parameter points: Goes at the end of the row, where it would otherwise say how far the person has come.
    func listRow(points: HTML? = nil) -> ListRow {
        let state = badge(statusText, tone: status == .completed ? .good : .neutral)
        return ListRow(
            path: lesson.path, icon: lesson.icon, title: lesson.title, detail: "\(kind) \(if: points != nil, state)",
            trailing: points ?? state)
    }
}

extension PatientContext {
    /// Links to lessons, without the person's progress.
    func lessonList(_ lessons: [Lesson]) -> HTML {
        list(
            "Learn more",
            lessons.filter(suits).map {
                ListRow(path: $0.path, icon: $0.icon, title: $0.title, detail: "\($0.summary)")
            })
    }
}
