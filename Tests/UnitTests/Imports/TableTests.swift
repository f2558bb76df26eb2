import Foundation
import Testing
import WellPathCore
import WellPathImport
import WellPathRecords

/// However a table was laid out and saved, it gives the rows of the clean one, or a question.
struct TableTests {
    private static let expected: Set<String> = ["2026-02-03 Weight 80.5 kg", "2026-02-20 Ferritin 1234.5 µg/L"]

    /// The first date could be read either way, and the second settles it.
    private static func table(
        _ separator: String = ",", dates: [String] = ["2026-02-03", "2026-02-20"],
        numbers: [String] = ["80.5", "1234.5"],
        header: String = "date metric value unit source"
    ) -> String {
        let rows = [
            header.components(separatedBy: " "), [dates[0], "Weight", numbers[0], "kg", "Home scale"],
            [dates[1], "Ferritin", numbers[1], "µg/L", "Home scale"],
        ]
        return rows.map { $0.map { $0.contains(separator) ? "\"\($0)\"" : $0 }.joined(separator: separator) + "\n" }
            .joined()
    }

    private static let spellings: [String: String] = [
        "clean": table(),
        "semicolons": table(";"),
        "tabs": table("\t"),
        "bars": table("|"),
        "crlf": table().replacing("\n", with: "\r\n"),
        "cr": table().replacing("\n", with: "\r"),
        "no last newline": String(table().dropLast()),
        "capitals": table(header: "DATE Metric VALUE Unit SOURCE").replacing("Weight", with: "WEIGHT").replacing(
            "kg", with: "KG"),
        "padding": table().replacing(",", with: " , "),
        "title rows": "My results\nPrinted at home,,,,\n\n" + table(),
        "empty rows": table().replacing("\n", with: "\n\n,,,,\n"),
        "a separator hint": "sep=;\n" + table(";"),
        "decimal commas": table(";", numbers: ["80,5", "1234,5"]),
        "quoted decimal commas": table(numbers: ["80,5", "1.234,5"]),
        "thousands with commas": table(numbers: ["80.50", "1,234.5"]),
        "thousands with spaces": table(";", numbers: ["80,5", "1\u{A0}234,5"]),
        "three decimals": table(";", numbers: ["80,500", "1234,5"]),
        "day first": table(dates: ["03/02/2026", "20/02/2026"]),
        "month first": table(dates: ["2/3/2026", "2/20/2026"]),
        "short years": table(dates: ["2/3/26", "2/20/26"]),
        "dots": table(dates: ["03.02.2026", "20.02.2026"]),
        "year first with slashes": table(dates: ["2026/02/03", "2026/02/20"]),
        "month names": table(dates: ["February 3, 2026", "February 20, 2026"]),
        "short month names": table(dates: ["03-Feb-26", "20-Feb-26"]),
        "midnight added": table(dates: ["2026-02-03 00:00:00", "2026-02-20 00:00:00"]),
    ]

    @Test(arguments: spellings.keys.sorted())
    func `Every spelling gives the same rows`(name: String) throws {
        let file = try ReadFile(Self.spellings[name]!)
        #expect(file.readings == Self.expected && file.skipped == [])
        #expect(
            file.rows.allSatisfy {
                $0.text("provider") == "Home scale" && $0.text("reading_date").contains("T12:00:00")
            })
    }

    @Test(arguments: [
        ([0xEF, 0xBB, 0xBF], String.Encoding.utf8), ([0xFF, 0xFE], .utf16LittleEndian),
        ([0xFE, 0xFF], .utf16BigEndian),
        ([UInt8](), .utf16LittleEndian), ([], .windowsCP1252),
    ])
    func `Every encoding gives the same rows`(mark: [UInt8], encoding: String.Encoding) throws {
        let file = try ReadFile(Data(mark) + #require(Self.table().data(using: encoding)))
        #expect(file.readings == Self.expected && file.skipped == [])
    }

    @Test(arguments: [
        "Test,Result,Units,Reference Range,Date\nHDL,52,mg/dL,>40,2026-02-20\nhs-CRP,<0.3,mg/L,0-3,2026-02-20\nHDL,55,mg/dL,>40,2026-02-27\n",
        "DATE\tLOINC\tVALUE\tUNITS\n2026-02-20\t2085-9\t52\tmg/dL\n2026-02-20\t30522-7\t<0.3\tmg/L\n2026-02-27\t2085-9\t55\tmg/dL\n",
        "Date,HDL (mg/dL),hs-CRP [mg/L]\n2026-02-20,52,<0.3\n2026-02-27,55,\n",
        "Date,HDL,hs-CRP\n,mg/dL,mg/L\n2026-02-20,52,<0.3\n2026-02-27,55,n/a\n",
        "Test,Unit,2026-02-20,2026-02-27\nHDL,mg/dL,52,55\nhs-CRP,mg/L,< 0.3,\n",
    ])
    func `Every layout gives the same results`(text: String) throws {
        let file = try ReadFile(text)
        let expected: Set = [
            "2026-02-20 HDL Cholesterol 52 mg/dL", "2026-02-20 hs-CRP <0.3 mg/L", "2026-02-27 HDL Cholesterol 55 mg/dL",
        ]
        #expect(file.readings == expected && file.rows.count == 3 && file.skipped == [])
    }

    @Test(arguments: [
        ("03/04/2025,Weight,80,kg", "date-order", "day-first", "2025-04-03 Weight 80 kg"),
        ("03/04/2025,Weight,80,kg", "date-order", "month-first", "2025-03-04 Weight 80 kg"),
        ("2026-02-20,Ferritin,\"1,234\",ng/mL", "decimal-mark", "comma", "2026-02-20 Ferritin 1.234 ng/mL"),
        ("2026-02-20,Ferritin,\"1,234\",ng/mL", "decimal-mark", "point", "2026-02-20 Ferritin 1234 ng/mL"),
    ])
    func `What a table leaves open is asked`(row: String, question: String, answer: String, reading: String) throws {
        let text = "date,metric,value,unit\n\(row)\n"
        #expect(try ReadFile(text).questions == [question])
        #expect(try ReadFile(text, answers: [question: answer]).readings == [reading])
    }

    @Test func `With dots the day comes first`() throws {
        #expect(
            try ReadFile("date,metric,value,unit\n03.04.2025,Weight,80,kg\n").readings == ["2025-04-03 Weight 80 kg"])
    }

    @Test func `Dots decide nothing where people put the month first`() throws {
        let chicago = try #require(TimeZone(identifier: "America/Chicago"))
        let table = "date,metric,value,unit\n03.04.2025,Weight,80,kg\n"
        #expect(try ReadFile(table, zone: chicago).questions == ["date-order"])
        #expect(
            try ReadFile(table, answers: ["date-order": "month-first"], zone: chicago).readings == [
                "2025-03-04 Weight 80 kg"
            ])
        #expect(
            try ReadFile(table + "25.04.2025,Weight,81,kg\n", zone: chicago).readings.sorted() == [
                "2025-04-03 Weight 80 kg", "2025-04-25 Weight 81 kg",
            ]
        )
    }

    @Test(arguments: ["Leukozyten,25,/µL,", "Leukozyten,900,/µL,<25", "Sodium,118,mmol/L,40-220"])
    func `A result whose numbers suit urine is asked about`(row: String) throws {
        let table = "date,test,value,unit,range\n2026-02-03,Potassium,4.1,mmol/L,3.5-5.1\n2026-02-03,\(row)\n"
        #expect(try ReadFile(table).questions == ["specimen"])
        func fromUrine(answering specimen: String) throws -> [Bool] {
            try ReadFile(table, answers: ["specimen": specimen]).readings.filter { !$0.contains("Potassium 4.1") }
                .map { $0.contains("(urine)") }
        }
        #expect(try fromUrine(answering: "urine") == [true])
        #expect(try fromUrine(answering: "blood") == [false])
    }

    @Test(arguments: [
        "Date,Weight (kg)\n2026-02-03,80.5\n\nDate,Mood,Place\n\nDate,Ferritin (µg/L)\n2026-02-20,1234.5\n",
        "Test,Unit,2026-02-03\nWeight,kg,80.5\nTest,Unit,2026-02-20\nFerritin,µg/L,1234.5\n",
        "Name;A\nDate of birth;1956-09-05\nHeight;6'5''\n\nDate;Weight (kg);Ferritin (µg/L)\n2026-02-03;80.5;\n2026-02-20;;1234.5\n",
        "Date,Weight (kg),Ferritin (µg/L),,Weight (kg),Goal\n2026-02-03,80.5,,,75,June\n2026-02-20,,1234.5,,70,July\n",
        "Date,Weight (kg),Ferritin (µg/L),Date,Weight (kg),Ferritin (µg/L)\n2026-02-03,80.5,,2026-02-20,,1234.5\n",
        "Date,Weight (kg),Date,Ferritin (µg/L)\n2026-02-03,80.5,2026-02-20,1234.5\n",
        "Date,Heure,Weight (kg),Ferritin (µg/L),Protein(%)\n2026-02-03,17h,80.5,,18\n2026-02-20,9h39,,1234.5,18\n",
    ])
    func `Each table in a file is read under its own header`(text: String) throws {
        let file = try ReadFile(text)
        #expect(file.readings == Self.expected)
        #expect(file.skipped.isEmpty)
    }

    @Test func `A fat mass with no unit is not taken for a percentage`() throws {
        #expect(try ReadFile("Date;Masse_Grasse\n2026-02-03;32,5\n").questions == ["unit of Body Fat"])
    }

    @Test func `A column of minutes is not taken for the time of day`() throws {
        let file = try ReadFile("Day,Steps,Time\n2026-02-03,9000,105\n2026-02-04,7000,89\n2026-02-05,9900,120\n")
        #expect(file.rows.map { $0.text("source_time") }.sorted() == ["2026-02-03", "2026-02-04", "2026-02-05"])
    }
}
