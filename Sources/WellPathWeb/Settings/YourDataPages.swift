import Foundation

/// Taking everything away, and erasing it.
struct YourDataPages {
    let visit: Visit

    private var services: Services { visit.guest.services }

    func export() async throws -> Response {
        if visit.isSubmitting {
            return Response(file: try await services.export(for: visit.session), type: "application/zip")
                .with("Content-Disposition", "attachment; filename=\"wellpath-\(visit.context.today).zip\"")
        }
        let about = """
            One zip with everything in your record: each table for a spreadsheet and as JSON, your lab results as a \
            FHIR bundle, and your photos.

            Another WellPath can import it whole. It is not encrypted, so keep it somewhere safe. \
            A long history takes a little while to pack.
            """
        return page(
            "Export", card(nil, "\(paragraphs(about))\(visit.element(Form(), submit("Download my data")))"),
            form: Form())
    }

    func erase() async throws -> Response {
        let account = visit.session.account
        guard !account.isSample else { return .redirect(to: "/settings#sign-out") }
        var form = visit.guest.form
        if visit.isSubmitting, await visit.confirmsPassword(in: &form) {
            try await services.accounts.delete(account.id)
            return try await visit.guest.signOut(thenTo: AccountPages.erasedPath)
        }
        let fields: HTML = """
            \(form.currentPasswordField("Your password", name: "current"))\
            <button class="button danger" type="submit">Delete everything</button>
            """
        let content: HTML = """
            <p>This deletes \(account.email) and every result, entry, photo and import in it, at once. \
            It cannot be undone. \
            Backups that the server's operator has made are theirs to delete.</p>\
            <p>You may want to <a href="/settings/export">export your data</a> first.</p>\
            \(visit.element(form, fields, failure: "Nothing was deleted."))
            """
        return page("Delete your account", card(nil, content), form: form)
    }

    private func page(_ title: String, _ content: HTML, form: Form) -> Response {
        visit.show(
            Page(
                title: title, section: .settings, back: ("/settings", "Settings"),
                content: narrow(content)), form: form)
    }
}
