import Foundation

/// A file that only its owner can read, and that gets its name only once it is whole and on disk.
package struct DraftFile: ~Copyable {
    package let path: String
    private let destination: String
    private let descriptor: Int32

    package init(for destination: String) throws(SetupError) {
        let path = "\(destination).\(getpid()).part"
        unlink(path)
        let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else {
            let cause = systemMessage()
            let user = getpwuid(geteuid()).map { String(cString: $0.pointee.pw_name) } ?? "you"
            throw SetupError(
                "Cannot write \(destination): \(cause).",
                fix: "Choose a folder that exists, and that \(user) may write to.")
        }
        self.path = path
        self.destination = destination
        self.descriptor = descriptor
    }

    deinit {
        close(descriptor)
        unlink(path)
    }

    package consuming func finish() throws(SetupError) {
        guard fsync(descriptor) == 0, rename(path, destination) == 0 else {
            throw SetupError("Cannot write \(destination): \(systemMessage()).", fix: "Choose another name.")
        }
    }
}
