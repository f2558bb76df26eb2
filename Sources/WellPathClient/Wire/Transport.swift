import Foundation
@_exported import WellPathAPI

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Carries one request. It throws only where there was no answer, and then the request may or may not have arrived.
public protocol Transport: Sendable {
    func send(_ method: String, to url: URL, headers: [String: String], body: Data?) async throws -> (
        status: Int, body: Data
    )
}

/// Keeps no cookies and no cache, so nothing of a record is written to disk.
public struct URLSessionTransport: Transport {
    private let session: URLSession

    public init() {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        configuration.httpCookieStorage = nil
        configuration.timeoutIntervalForRequest = 30
        session = URLSession(configuration: configuration)
    }

    public func send(_ method: String, to url: URL, headers: [String: String], body: Data?) async throws -> (
        status: Int, body: Data
    ) {
        var request = URLRequest(url: url)
        request.httpMethod = method
        request.allHTTPHeaderFields = headers
        request.httpBody = body
        // On Linux, `data(for:)` deadlocks if its task is cancelled just as the request ends. A stream lets us cancel later.
        let (answers, answering) = AsyncThrowingStream.makeStream(of: (status: Int, body: Data).self)
        let task = session.dataTask(with: request) { data, response, error in
            if error == nil { answering.yield(((response as? HTTPURLResponse)?.statusCode ?? 0, data ?? Data())) }
            answering.finish(throwing: error)
        }
        answering.onTermination = { if case .cancelled = $0 { DispatchQueue.global().async { task.cancel() } } }
        task.resume()
        for try await answer in answers { return answer }
        throw CancellationError()
    }
}
