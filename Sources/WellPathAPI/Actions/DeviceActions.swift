import Foundation

/// The browsers and apps that are signed in, the most recently used first.
public struct ListDevices: Lookup {
    public struct Device: Codable, Identifiable, Sendable {
        private enum CodingKeys: String, CodingKey {
            case storedID = "id"
            case device, address, createdAt, refreshedAt, isCurrent, awaitsCode
        }

        @LowerCased private var storedID: UUID

        public var id: UUID { storedID }
        /// As in `Firefox on Windows`.
        public let device: String
        /// The network address that it signed in from.
        public let address: String
        public let createdAt: Date
        /// To within an hour.
        public let refreshedAt: Date
        public let isCurrent: Bool
        /// True where the password was right, but no code has followed.
        public let awaitsCode: Bool
    }

    public typealias Result = [Device]

    public static let name: String = "list_devices"

    public init() {}
}

public struct SignOutDevice: Action {
    public static let name: String = "sign_out_device"

    public var id: UUID

    public init(id: UUID) { self.id = id }
}
