import Foundation

/// One field of a `Form`, and how to ask for it.
package struct Control: Sendable {
    package enum Kind: Sendable {
        case text, notes, number
        /// Holds `2026-03-01`.
        case day
        /// Holds `22:30`.
        case time
        /// Holds `on`, or nothing.
        case toggle
        case menu([Form.Choice])
        /// All in view at once.
        case options([Form.Choice])
    }

    package let field: String
    package let label: String
    package let kind: Kind
    package let hint: String?

    package init(_ field: String, _ label: String, _ kind: Kind, hint: String? = nil) {
        (self.field, self.label, self.kind, self.hint) = (field, label, kind, hint)
    }

    static func notes(_ field: String) -> Control { Control(field, "Notes (optional)", .notes) }

    static func unit(_ field: String, _ label: String = "Unit", among units: [MarkerUnit]) -> Control {
        Control(field, label, .menu(units.map { ($0.symbol, $0.symbol.withSuperscripts) }))
    }
}

extension Form {
    /// A day or a time for a date picker that is set to UTC. `nil` while the field is empty.
    package subscript(clock control: Control) -> Date? {
        get {
            if case .day = control.kind { return Day(self[control.field])?.midnight }
            var scratch = self
            return scratch.time(control.field).map { Date(timeIntervalSince1970: $0 * 60) }
        }
        set {
            self[control.field] =
                newValue.map {
                    if case .day = control.kind { return Day(clock: $0).description }
                    return timeFieldText(Dial.time(of: $0))
                } ?? ""
        }
    }
}
