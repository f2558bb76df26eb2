import PhotosUI
import SwiftUI
import UIKit
import WellPathClient

/// Picks a picture from the library, and shows it.
struct PictureChooser: View {
    @Binding var picture: Data?
    @State private var picked: PhotosPickerItem?
    @State private var preview: UIImage?
    @State private var problem: String?

    var body: some View {
        if let preview {
            Image(uiImage: preview).resizable().scaledToFit().frame(maxWidth: .infinity, maxHeight: 240)
                .accessibilityLabel("The photo that you chose")
        }
        PhotosPicker(picture == nil ? "Choose a photo" : "Choose another photo", selection: $picked, matching: .images)
            .task(id: picked) { await read() }
        Problem(problem)
    }

    private func read() async {
        guard let picked else { return }
        let data = try? await picked.loadTransferable(type: Data.self)
        guard !Task.isCancelled else { return }
        if let data, let image = UIImage(data: data), data.count <= Limits.photoBytes {
            (picture, preview, problem) = (data, image, nil)
        } else {
            (picture, preview) = (nil, nil)
            problem = "That photo could not be read, or is over \(Limits.photoBytes >> 20) MB."
        }
    }
}
