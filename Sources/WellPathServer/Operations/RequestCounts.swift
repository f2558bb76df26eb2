import Synchronization

/// How many requests there were and how long they took, by route.
final class RequestCounts: Sendable {
    private struct Route {
        var byStatus: [Int: Int] = [:]
        /// One for each of `bounds`, and not cumulative.
        var buckets: [Int] = bounds.map { _ in 0 }
        var seconds: Double = 0
    }

    /// In seconds.
    private static let bounds: [Double] = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, .infinity]

    private let routes: Mutex<[String: Route]> = Mutex([:])

    func has(_ route: String) -> Bool { routes.withLock { $0[route] != nil } }

    func add(_ route: String, status: Int, seconds: Double) {
        let bucket = Self.bounds.firstIndex { seconds <= $0 } ?? 0
        func count(in route: inout Route) {
            route.byStatus[status, default: 0] += 1
            route.buckets[bucket] += 1
            route.seconds += seconds
        }
        routes.withLock { count(in: &$0[route, default: Route()]) }
    }

    /// In Prometheus's text format.
    var lines: [String] {
        var counts = ["# HELP wellpath_requests_total Requests answered.", "# TYPE wellpath_requests_total counter"]
        var times = ["# HELP wellpath_request_seconds Time to answer.", "# TYPE wellpath_request_seconds histogram"]
        for (name, route) in routes.withLock({ $0 }).sorted(by: { $0.key < $1.key }) {
            let label = "route=\"\(name)\""
            counts += route.byStatus.sorted(by: <).map { "wellpath_requests_total{\(label),status=\"\($0)\"} \($1)" }
            var total = 0
            for (bound, count) in zip(Self.bounds, route.buckets) {
                total += count
                times.append(
                    "wellpath_request_seconds_bucket{\(label),le=\"\(bound.isFinite ? "\(bound)" : "+Inf")\"} \(total)")
            }
            times.append("wellpath_request_seconds_sum{\(label)} \(route.seconds)")
            times.append("wellpath_request_seconds_count{\(label)} \(total)")
        }
        return counts + times
    }
}
