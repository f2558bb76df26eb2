import Foundation

extension InputFile {
    /// The text of a PDF's first 50 pages, through pdftotext.
    func textOfPDF(scratch: String) throws -> String {
        guard size <= 100 << 20 else { throw ImportError("A PDF can be at most 100 MB.") }
        try copy(to: "\(scratch)/report.pdf")
        do {
            guard
                try Subprocess.output(
                    of: ["pdftotext", "-layout", "-l", "50", "-enc", "UTF-8", "report.pdf", "report.txt"], in: scratch,
                    seconds: 60) != nil
            else {
                throw ImportError("That PDF is damaged, or has a password.")
            }
        } catch is SetupError {
            throw ImportError(
                """
                This server cannot read PDFs until its operator installs poppler-utils. You can paste the \
                report's text instead.
                """
            )
        }
        let bytes =
            try FileHandle(forReadingFrom: URL(filePath: "\(scratch)/report.txt")).read(upToCount: ReportText.byteLimit)
            ?? Data()
        let text = String(decoding: bytes.filter { $0 != 0 }, as: UTF8.self)
        guard text.contains(where: \.isLetter) else {
            throw ImportError(
                "That PDF is a scan, with no text in it. Type its results in, or ask the lab for another copy.")
        }
        return text
    }
}
