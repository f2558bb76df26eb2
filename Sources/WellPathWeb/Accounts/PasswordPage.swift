struct PasswordPage {
    let visit: Visit

    func show() async throws -> Response {
        let (accounts, account) = (visit.guest.services.accounts, visit.session.account)
        var form = visit.guest.form
        if visit.isSubmitting, await visit.confirmsPassword(in: &form) {
            do {
                try await accounts.update(
                    account.id, AccountChanges(password: form["password"]), keeping: visit.session.id)
                return visit.redirect(to: visit.accountPath, .password)
            } catch let error as AuthError {
                form.reject(error)
            }
        }
        let fields: HTML = """
            \(form.currentPasswordField("Current password", name: "current"))\(form.newPasswordField("New password"))\
            \(submit("Change password"))
            """
        return visit.showAccountPage("Password", card(nil, visit.element(form, fields)), form: form)
    }
}
