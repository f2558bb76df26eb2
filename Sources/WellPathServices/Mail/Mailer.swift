import CCurl
import Foundation

/// Sends plain-text mail through the operator's SMTP server.
package struct Mailer: Sendable {
    private static let queue: DispatchQueue = DispatchQueue(label: "mail")

    private let url: String
    private let sender: String
    private let requiresTLS: Bool

    /// - Parameter url: `smtp://user:password@host:587` or `smtps://…`.
    ///   TLS is required unless the host is this machine.
    package init(url: String, sender: String) throws {
        guard let parts = URLComponents(string: url), ["smtp", "smtps"].contains(parts.scheme), let host = parts.host
        else {
            throw SetupError(
                "--smtp-url is not an SMTP address.", fix: "Write it as smtp://user:password@host:587 or smtps://…")
        }
        guard let sender = try? Credentials.checked(email: sender) else {
            throw SetupError("--smtp-url needs a sender's address.", fix: "Give one with --mail-from.")
        }
        self.url = url
        self.sender = sender
        requiresTLS = !Loopback.includes(host)
    }

    /// Returns at once, so that the time a request takes does not show whether mail was sent.
    func sendInBackground(to recipient: String, subject: String, body: String) {
        let headers = [
            "From: WellPath <\(sender)>", "To: <\(recipient)>", "Subject: \(subject)", "Date: \(Self.dateHeader())",
            "Message-ID: <\(UUID().sqlText)\(sender.drop { $0 != "@" })>", "MIME-Version: 1.0",
            "Content-Type: text/plain; charset=utf-8",
        ]
        let message = (headers + [""] + body.components(separatedBy: "\n") + [""]).joined(separator: "\r\n")
        Self.queue.async {
            let result = send(message, to: recipient)
            if result != CURLE_OK { Log.note("Sending mail failed: \(String(cString: curl_easy_strerror(result)))") }
        }
    }

    private func send(_ message: String, to recipient: String) -> CURLcode {
        guard let curl = curl_easy_init() else { return CURLE_FAILED_INIT }
        let recipients = curl_slist_append(nil, "<\(recipient)>")
        defer {
            curl_easy_cleanup(curl)
            curl_slist_free_all(recipients)
        }
        var bytes = Array(message.utf8)
        return bytes.withUnsafeMutableBytes { buffer in
            guard let stream = fmemopen(buffer.baseAddress, buffer.count, "r") else { return CURLE_OUT_OF_MEMORY }
            defer { fclose(stream) }
            _ = curl_set_text(curl, CURLOPT_URL, url)
            // A proxy named in the environment is meant for the web.
            _ = curl_set_text(curl, CURLOPT_PROXY, "")
            _ = curl_set_text(curl, CURLOPT_MAIL_FROM, "<\(sender)>")
            _ = curl_set_pointer(curl, CURLOPT_MAIL_RCPT, recipients)
            _ = curl_set_pointer(curl, CURLOPT_READDATA, stream)
            _ = curl_set_number(curl, CURLOPT_UPLOAD, 1)
            _ = curl_set_number(curl, CURLOPT_NOSIGNAL, 1)
            _ = curl_set_number(curl, CURLOPT_TIMEOUT, 30)
            _ = curl_set_number(curl, CURLOPT_USE_SSL, Int((requiresTLS ? CURLUSESSL_ALL : CURLUSESSL_NONE).rawValue))
            return curl_easy_perform(curl)
        }
    }

    private static func dateHeader() -> String {
        var (now, parts) = (time(nil), tm())
        var text = [CChar](repeating: 0, count: 40)
        let length = strftime(&text, text.count, "%a, %d %b %Y %H:%M:%S +0000", gmtime_r(&now, &parts))
        return String(decoding: text.prefix(length).map(UInt8.init), as: UTF8.self)
    }
}
