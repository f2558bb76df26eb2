extension ReadingLine {
    var markerPath: String { WellPathWeb.markerPath(marker, name: row.markerName) }

    var flagClass: HTML { flag.html { #" class="flagged \#($0.tone.rawValue)""# } }

    /// The flag's letter, with a word for a screen reader.
    var flagMark: HTML {
        flag.html {
            """
             <b aria-hidden="true">\($0.isHigh ? "H" : "L")\(if: $0.tone == .poor, "!")</b>\
            <span class="visually-hidden">\($0.isHigh ? "high" : "low")</span>
            """
        }
    }

    /// The marker with this as its newest result.
    func summaryRow(in context: PatientContext) -> ListRow {
        ListRow(
            path: markerPath, title: title, detail: "\(context.text(row.localDay))",
            trailing:
                "\(figure(quantity))\(badge(band?.label ?? (lacksFasting ? "Not fasting" : nil), tone: band?.tone))")
    }
}

func markerPath(_ marker: Marker?, name: String) -> String {
    marker.map { "/markers/\($0.key)" } ?? "/markers".adding("name", name)
}
