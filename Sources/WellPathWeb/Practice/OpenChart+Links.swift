import Foundation

/// A patient's pages are written once, with the patient's own addresses. For staff, each address is moved into the
/// chart, and whatever leads somewhere closed to them is taken out.
///
/// This reads only markup that we wrote: a person's text has no `<` or `"` left in it, and links and forms never nest.
extension OpenChart {
    func address(of path: String) -> String { path.hasPrefix("/") && !path.hasPrefix("/patients") ? root + path : path }

    func leads(to address: String, isSubmitting: Bool = false) -> Bool {
        let path = address.prefix { $0 != "?" && $0 != "#" }.split(separator: "/").map(String.init)
        if path.first == "photos", !access.staff.seesPhotos { return false }
        return path.first == "patients" || Self.subject(of: path, isSubmitting: isSubmitting) != nil
    }

    func adopting(_ content: HTML) -> HTML {
        var text = rewriting(content.text, from: "<form ", to: "</form>") { form in
            isOpen(form, attribute: "action", isSubmitting: form.hasPrefix(#"<form method="post""#)) ? form : ""
        }
        text = rewriting(text, from: "<a ", to: "</a>") {
            isOpen($0, attribute: "href", isSubmitting: false) ? $0 : Self.unlinked($0)
        }
        for attribute in ["href", "action", "src"] {
            text = rewriting(text, from: " \(attribute)=\"", to: "\"") { found in
                let value = found.dropFirst(attribute.count + 3)
                return " \(attribute)=\"" + address(of: String(value))
            }
        }
        return HTML(rewritten: text)
    }

    private func isOpen(_ element: String, attribute: String, isSubmitting: Bool) -> Bool {
        guard let start = element.range(of: " \(attribute)=\"/")?.upperBound else { return true }
        return leads(to: String(element[start...].prefix { $0 != "\"" }), isSubmitting: isSubmitting)
    }

    /// A button, or a row that is only a way to somewhere, goes. Anything else keeps its words.
    private static func unlinked(_ link: String) -> String {
        let opening = link.prefix { $0 != ">" }
        guard !opening.contains(#"class="button"#), !opening.contains(#"class="link"#),
            !link.contains(#"class="chip""#)
        else { return "" }
        let classes = opening.firstMatch(of: /\sclass="[^"]*"/)?.0 ?? ""
        return "<span\(classes)"
            + link.dropFirst(opening.count).dropLast("</a>".count).replacing(Icon.next.html.text, with: "") + "</span>"
    }

    /// By bytes, since a combining mark after a quote would make it another `Character`.
    private func rewriting(_ text: String, from opening: String, to closing: String, _ rewrite: (String) -> String)
        -> String
    {
        let bytes = Data(text.utf8)
        // Not `Data`, which traps when an empty slice of it is appended to.
        var (result, position): ([UInt8], Int) = ([], 0)
        while let start = bytes.range(of: Data(opening.utf8), in: position..<bytes.count),
            let end = bytes.range(of: Data(closing.utf8), in: start.upperBound..<bytes.count)
        {
            result += bytes[position..<start.lowerBound]
            result += rewrite(String(decoding: bytes[start.lowerBound..<end.upperBound], as: UTF8.self)).utf8
            position = end.upperBound
        }
        return String(decoding: result + Array(bytes[position...]), as: UTF8.self)
    }
}
