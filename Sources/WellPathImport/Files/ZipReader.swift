/// Reads a zip that WellPath wrote for its operator, to which no limit on size applies.
package struct ZipReader {
    private let members: [InputFile]

    package init(path: String) throws { members = try Zip(path: path, name: path).members(upTo: 1 << 42) }

    /// - Returns: What gives the member a piece at a time, and then no bytes; `nil` if there is no such member.
    package func open(_ name: String) throws -> (() throws -> [UInt8])? {
        try members.first { $0.name == name }?.open()
    }
}
