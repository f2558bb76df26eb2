import Foundation

/// A file that came with a request. It is removed when the last reference to it goes.
package final class Upload: @unchecked Sendable {
    package let path: String
    /// What the sender called it. It may be anything.
    package let name: String?
    package private(set) var size: Int = 0
    private let descriptor: Int32

    init?(in folder: String, name: String?) {
        path = "\(folder)/upload-\(UUID().uuidString)"
        self.name = name
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { return nil }
    }

    deinit {
        close(descriptor)
        unlink(path)
    }

    /// Returns whether all of it was written.
    func append(_ bytes: UnsafeRawBufferPointer) -> Bool {
        size += bytes.count
        return write(descriptor, bytes.baseAddress, bytes.count) == bytes.count
    }
}
