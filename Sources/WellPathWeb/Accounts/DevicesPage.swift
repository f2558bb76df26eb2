import Foundation

/// Where a person is signed in, and the way to end each session.
struct DevicesPage {
    static let path: String = "/settings/devices"

    let visit: Visit

    func show() async throws -> Response {
        let context = visit.context
        if visit.isSubmitting {
            if let id = UUID(uuidString: visit.guest.form["device"]) {
                try await context.backend.perform(SignOutDevice(id: id))
            } else {
                try await visit.guest.services.sessions.end(visit.session, scope: .others)
            }
            return visit.redirect(to: Self.path, .signedOut)
        }
        let devices = try await context.backend.answer(ListDevices())
        let rows = devices.map { device in
            let signOut = visit.postButton(
                "Sign out", to: Self.path, fields: Form(["device": device.id.sqlText]), class: "button quiet",
                label: "Sign out \(device.device)")
            let used = device.isCurrent ? "" : " · last used \(context.phrase(device.refreshedAt))"
            return ListRow(
                title: device.device,
                detail: """
                    Signed in \(context.phrase(device.createdAt)), from \(device.address)\
                    \(used) \(badge(device.awaitsCode ? "Knew your password, but gave no code" : nil, tone: .fair))
                    """,
                trailing: device.isCurrent ? badge("This one", tone: .good) : signOut)
        }
        let all = visit.postButton("Sign out all others", to: Self.path, fields: Form(), class: "button quiet")
        let note = "If you do not know one of these, sign it out and change your password."
        return visit.showAccountPage(
            "Signed-in devices", "\(list(nil, rows, note: note))\(if: devices.count > 1, all)", form: Form())
    }
}
