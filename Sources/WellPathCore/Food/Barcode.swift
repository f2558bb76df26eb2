/// The number under a product's bars.
package struct Barcode: Equatable, Sendable {
    /// Without leading zeros, which differ between UPC, EAN and GTIN forms of one code.
    package let digits: String

    package init?(_ text: String) {
        let typed = text.filter { $0 != " " && $0 != "-" }
        digits = String(typed.drop { $0 == "0" })
        guard (6...14).contains(typed.utf8.count), typed.utf8.allSatisfy({ (0x30...0x39).contains($0) }),
            !digits.isEmpty
        else { return nil }
    }

    package func padded(to length: Int) -> String {
        String(repeating: "0", count: max(0, length - digits.count)) + digits
    }
}
