import CLibPQ

extension Connection {
    /// What a URL says, under libpq's keywords; `nil` if it cannot be read.
    package static func settings(in url: String) -> [(keyword: String, value: String)]? {
        guard let options = PQconninfoParse(url, nil) else { return nil }
        defer { PQconninfoFree(options) }
        return sequence(first: options, next: { $0 + 1 }).prefix { $0.pointee.keyword != nil }.compactMap { option in
            option.pointee.val.map { (String(cString: option.pointee.keyword), String(cString: $0)) }
        }
    }
}
