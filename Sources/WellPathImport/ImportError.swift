/// Why a file cannot be read at all, in words for the person who gave it.
package struct ImportError: Error, CustomStringConvertible, Sendable {
    package let description: String

    package init(_ description: String) { self.description = description }

    static func unpacksTooLarge(_ name: String) -> ImportError {
        ImportError("\(name) unpacks to more than \(ImportLimits.unpackedBytes >> 30) GB.")
    }

    static func cutShort(_ name: String, _ detail: String) -> ImportError {
        ImportError("\(name) is cut short or damaged: \(detail). Nothing was stored. Download or export it again.")
    }
}
