import Foundation

/// A whole form as data: its controls, and the action that it makes. The app draws every one with a single view.
package struct Editor: Sendable {
    package struct Group: Sendable {
        package var title: String?
        package let controls: [Control]
        package var note: String?

        package init(title: String? = nil, controls: [Control], note: String? = nil) {
            (self.title, self.controls, self.note) = (title, controls, note)
        }
    }

    package let title: String
    package let initial: Form
    /// The controls in view, which may depend on what is filled in.
    package let groups: @Sendable (Form) -> [Group]
    /// `nil` if anything is wrong; then the form says why. The id is for whatever the action creates.
    package let action: @Sendable (UUID, inout Form) -> (any Action)?
    /// Deletes what is being edited.
    package var removal: (any Action)?
    package var needsPicture: Bool = false
}
