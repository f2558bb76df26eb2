/// The pages that need no session: signing in, up and out, and recovering a password.
struct AccountPages {
    /// Where someone lands who has just deleted their account.
    static let erasedPath: String = "/sign-in?done=erased"

    let guest: Guest

    private var services: Services { guest.services }
    private var query: Parameters { guest.request.query }

    /// `nil` if the request is for some other page.
    func respond() async throws -> Response? {
        switch guest.request.path {
        case "/sign-in" where guest.session != nil, "/sign-up" where guest.session != nil:
            .redirect(to: guest.session?.account.home ?? "/")
        case "/sign-in": try await signIn()
        case "/sign-up": try await signUp()
        case "/sign-out" where guest.isSubmitting: try await guest.signOut()
        case "/sample" where guest.isSubmitting && services.offersSample:
            try await exploreSample()
        case "/forgot-password": try await RecoveryPages(guest: guest).ask()
        case "/reset-password": try await RecoveryPages(guest: guest).reset()
        default: nil
        }
    }

    private func exploreSample() async throws -> Response {
        let account =
            try await guest.form["as"] == "clinician"
            ? services.createSampleClinician() : services.createSamplePatient()
        return try await guest.signIn(account, thenTo: account.home)
    }

    private func signIn() async throws -> Response {
        let next = guest.localPath(in: "next")
        var form = guest.form
        if guest.isSubmitting {
            do {
                let account = try await services.accounts.authenticate(
                    email: form["email"], password: form["password"], from: guest.request.clientAddress)
                return try await guest.signIn(account, thenTo: next ?? account.home)
            } catch let error as AuthError {
                form.reject(nil, error.description)
            }
        }
        let fields: HTML = """
            \(form.emailField)\(form.currentPasswordField("Password"))\(submit("Sign in"))\
            <p class="aside"><a href="/forgot-password">Forgotten your password?</a></p>
            """
        let sample: HTML = """
            <p>Look around a made-up year of labs and habits, or a small practice. \
            Either takes a few seconds to prepare.</p>\
            <button class="button quiet" type="submit">Explore a sample patient</button>\
            <button class="button quiet" type="submit" name="as" value="clinician">Explore a sample clinician</button>
            """
        let looking = card("Just looking?", Form().element(action: "/sample", token: guest.token, sample))
        let erased: HTML =
            #"<p class="confirmation" role="status">\#(Icon.check.html)Your account and its record are deleted.</p>"#
        let content: HTML = """
            <p class="lead">Your labs, measurements and habits, as one score that shows its working.</p>
            \(if: query["done"] == "erased", erased)
            \(card(nil, guest.element(form, fields)))
            \(if: services.settings.isSignUpOpen, #"<p class="aside">New here? <a href="/sign-up">Create an account</a></p>"#)
            \(if: services.offersSample, looking)
            """
        return guest.show(Page(title: "Sign in", content: content), form: form)
    }

    private func signUp() async throws -> Response {
        let invitation = query["invitation"]
        let aside: HTML = #"<p class="aside">Already have an account? <a href="/sign-in">Sign in</a></p>"#
        guard services.settings.isSignUpOpen || invitation != nil else {
            let advice: HTML = "<p>Accounts on this server are by invitation. Ask whoever runs it for a link.</p>"
            return guest.show(Page(title: "Create an account", content: "\(card(nil, advice))\(aside)"))
        }
        var form = guest.form
        if guest.isSubmitting {
            do {
                let account = try await services.accounts.signUp(
                    AccountChanges(email: form["email"], password: form["password"]), invitation: invitation,
                    from: guest.request.clientAddress)
                return try await guest.signIn(account, thenTo: "/profile?setup")
            } catch let error as AuthError {
                form.reject(error)
            }
        }
        let fields: HTML = "\(form.emailField)\(form.newPasswordField("Password"))\(submit("Create account"))"
        let content: HTML = """
            <p class="lead">Your record stays on this server. You can stop setting up at any point and come back.</p>
            \(card(nil, guest.element(form, fields, failure: "No account was made.")))\(aside)
            """
        return guest.show(Page(title: "Create an account", content: content), form: form)
    }
}
