import SwiftUI
import WellPathUI

@main
struct WellPathApp: App {
    var body: some Scene { WindowGroup { RootView() } }
}
