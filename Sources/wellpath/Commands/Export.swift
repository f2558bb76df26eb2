import Foundation
import WellPathWeb

extension Command {
    static let export: Command = Command(
        name: "export", summary: "Write everything of one person to a zip", operands: ["OUT.zip"], ownOptions: [.user]
    ) { invocation in
        let (path, email) = (invocation.operands[0], try invocation.required(.user))
        try await withAccount(invocation, email: email) { services, account in
            let draft = try DraftFile(for: path)
            try await services.export(account, as: .patient(account.id, session: nil), to: draft.path)
            try draft.finish()
            say("Wrote \(path).")
        }
    }
}
