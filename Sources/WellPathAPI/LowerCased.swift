import Foundation

/// An id that is written as PostgreSQL writes one. Foundation uses capitals, which would not equal the same id in a row.
@propertyWrapper
package struct LowerCased: Codable, Sendable {
    package let wrappedValue: UUID

    package init(from decoder: any Decoder) throws { wrappedValue = try UUID(from: decoder) }
    package func encode(to encoder: any Encoder) throws { try wrappedValue.uuidString.lowercased().encode(to: encoder) }
}
