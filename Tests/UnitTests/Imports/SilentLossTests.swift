import Testing
import WellPathCore
import WellPathImport
import WellPathRecords

/// Every value in a file is stored, or else the preview lists what holds it.
struct SilentLossTests {
    private static let twoVisits: Set<String> = [
        "2026-01-05 Sodium 140 mmol/L", "2026-01-05 Potassium 4.1 mmol/L", "2026-02-20 Potassium 6.9 mmol/L",
    ]

    @Test(arguments: seeds(300))
    func `Any mix of layouts is read whole`(seed: UInt64) throws {
        let sheet = RandomSheet(seed: seed)
        let file = try ReadFile(sheet.text)
        #expect(file.readings == sheet.readings, "\(sheet.text) \(file.skipped) \(file.unused) \(file.questions)")
    }

    @Test(arguments: [
        "Test,Unit,Date,Result,Date,Result\nSodium,mmol/L,2026-01-05,140,,\nPotassium,mmol/L,2026-01-05,4.1,2026-02-20,6.9\n",
        "Test,Unit,Result,Date,Result,Date\nSodium,mmol/L,-,-,140,2026-01-05\nPotassium,mmol/L,4.1,2026-01-05,6.9,2026-02-20\n",
        "Test,Date,Result,Date,Result,Unit\nSodium,2026-01-05,140,,,mmol/L\nPotassium,2026-01-05,4.1,2026-02-20,6.9,mmol/L\n",
        "Test,Date,Result,Unit,Date,Result,Unit\nSodium,2026-01-05,140,mmol/L,,,\nPotassium,2026-01-05,4.1,mmol/L,2026-02-20,6.9,mmol/L\n",
        "Date,Test,Value,Unit,Test,Value,Unit\n2026-01-05,Sodium,140,mmol/L,Potassium,4.1,mmol/L\n2026-02-20,,,,Potassium,6.9,mmol/L\n",
        "Date,Test,Value,Unit,Date,Test,Value,Unit\n2026-01-05,Sodium,140,mmol/L,2026-02-20,Potassium,6.9,mmol/L\n2026-01-05,Potassium,4.1,mmol/L,,,,\n",
    ])
    func `Each repeated group of columns is read`(text: String) throws {
        let file = try ReadFile(text)
        #expect(file.readings == Self.twoVisits)
        #expect(file.skipped == [] && file.unused == [])
    }

    @Test func `A morning and an evening reading keep their own times`() throws {
        let file = try ReadFile(
            "Date,Time,Systolic,Diastolic,Time,Systolic,Diastolic\n2026-01-05,08:00,120,80,20:30,190,125\n")
        let stored = file.rows.map {
            "\($0.text("reading_date").dropFirst(11).prefix(5)) \($0["marker_value"]?.text ?? "")"
        }
        #expect(stored.sorted() == ["08:00 120", "08:00 80", "20:30 125", "20:30 190"])
    }

    @Test func `A table does not lend its unit to the one beside it`() throws {
        let text = "Date,Test,Value,Unit,Date,Test,Value\n2026-01-05,Weight,80,kg,2026-01-05,Waist Circumference,40\n"
        #expect(try ReadFile(text).questions == ["unit of Waist Circumference"])
    }

    @Test(arguments: [
        ("Date,Test,Unit,Result,Result\n2026-01-05,Potassium,mmol/L,4.1,6.9\n", "4=ignore", "4 (Result)"),
        ("Date,Time,Potassium (mmol/L),Time\n2026-01-05,08:00,6.9,20:00\n", "4=ignore", "4 (Time)"),
    ])
    func `Two columns for one purpose are asked about`(text: String, answer: String, listed: String) throws {
        #expect(try ReadFile(text).questions == ["columns"])
        let file = try ReadFile(text, answers: ["columns": answer])
        #expect(file.readings == ["2026-01-05 Potassium 6.9 mmol/L"])
        #expect(file.unused == ["The column \(listed)"])
    }

    @Test(arguments: [
        "Test,Value,Unit,Date\n# from the lab's letter\n# Neutrophils,0.3,10^9/L,2026-01-05\n",
        "Test,Unit,2026-01-05\n# Neutrophils,10^9/L,0.3\n# from the lab's letter,,\n",
    ])
    func `A count whose name starts with a hash is no comment`(text: String) throws {
        let file = try ReadFile(text)
        let plain = try ReadFile(text.replacing("# Neutrophils", with: "Absolute Neutrophil Count"))
        #expect(file.readings.count == 1 && file.readings == plain.readings)
        #expect(file.skipped == [] && file.unused == [])
    }

    @Test(arguments: [
        "Date,Weight (kg)\n# 2026-02-02,85\n2026-02-03,80.5\n",
        "Test,Value,Unit,Date\n# Weight,85,kg,2026-02-02\nWeight,80.5,kg,2026-02-03\n",
    ])
    func `A row that was commented out is listed, and not stored`(text: String) throws {
        let file = try ReadFile(text)
        #expect(file.readings == ["2026-02-03 Weight 80.5 kg"])
        #expect(file.unused == ["Rows that start with #, as comments do"])
    }

    @Test(arguments: [
        ("2026-01-01,79\n2026-01-02,78\n", ["The rows above the titles on line 3"]),
        ("Date,Foo,Bar\n2026-01-01,6.9,140\n\n", ["The rows above the titles on line 4"]),
        ("My weights\nPrinted,2026-02-21\n", []),
    ])
    func `Data above the header is listed, and a title is not`(above: String, listed: [String]) throws {
        let file = try ReadFile(above + "Date,Weight (kg)\n2026-02-03,80.5\n")
        #expect(file.readings == ["2026-02-03 Weight 80.5 kg"])
        #expect(file.unused == listed)
    }

    @Test(arguments: [("Weight", "80 kg", "79 kg", 1), ("Blood pressure", "190/125", "120/80", 2)])
    func `A first row with a bad date is no row of units`(title: String, first: String, second: String, count: Int)
        throws
    {
        let file = try ReadFile("Date,\(title)\nlast week,\(first)\n2026-02-03,\(second)\n")
        #expect(file.readings.count == count)
        #expect(file.readings == (try ReadFile("Date,\(title)\n2026-02-03,\(second)\n").readings))
        #expect(file.skipped == ["\"last week\" is not a date."])
    }

    @Test(arguments: ["10^9/L", "10E9/L", "x10^9/L", "10*9/L"])
    func `A unit under a title may start with a digit`(unit: String) throws {
        let file = try ReadFile("Date,Platelets\n,\(unit)\n2026-02-03,250\n")
        #expect(file.readings.count == 1 && file.skipped == [])
        #expect(file.readings == (try ReadFile("Date,Platelets (10^9/L)\n2026-02-03,250\n").readings))
    }

    @Test func `A repeated header may bring new units`() throws {
        let file = try ReadFile(
            "Date,Weight\n,kg\n2026-01-05,80\nDate,Weight\n,lb\n2026-02-20,175\nDate,Weight\n2026-02-21,176\n")
        #expect(file.readings == ["2026-01-05 Weight 80 kg", "2026-02-20 Weight 175 lb", "2026-02-21 Weight 176 lb"])
    }

    @Test(arguments: ["Potassium,>7.0,mmol/L,,date unknown", "Nitrite,negative,,,no date given"])
    func `A remark about a date does not end the table`(row: String) throws {
        let file = try ReadFile(
            "Test,Value,Unit,Date,Note\nSodium,140,mmol/L,2026-01-05,\n\(row)\nPotassium,4.1,mmol/L,2026-01-05,\nPotassium,6.9,mmol/L,2026-02-20,\n"
        )
        #expect(file.readings == Self.twoVisits)
        #expect(file.skipped == ["It has no date."])
    }

    @Test(arguments: ["Name,Jo Doe,Printed,2026-02-25", "Test,page two,Printed,2026-02-25"])
    func `A page's heading does not date the rows below it`(heading: String) throws {
        let file = try ReadFile(
            """
            Test,Date,Unit,Value
            Sodium,2026-01-05,mmol/L,140
            \(heading)
            Potassium,2026-01-05,mmol/L,4.1
            Potassium,2026-02-20,mmol/L,6.9

            """)
        #expect(file.readings == Self.twoVisits)
    }

    @Test(arguments: [
        (
            #"{"resourceType":"DiagnosticReport","id":"1","conclusion":"Potassium 6.9"}"#,
            "Reports that hold only text or a document"
        ),
        (
            """
            <ClinicalDocument xmlns="urn:hl7-org:v3"><component><section><code code="30954-2"/>
            <text><table><tr><td>Potassium</td><td>6.9</td></tr></table></text></section></component></ClinicalDocument>
            """, "The table of results, which is only text"
        ),
    ])
    func `Results that a hospital's file gives only as text are listed`(text: String, listed: String) throws {
        #expect(try ReadFile(text).unused == [listed])
    }

    @Test func `A stray quotation mark cannot swallow rows that have no date`() throws {
        let header = "Test,Unit,2026-01-05,Note\n"
        #expect(throws: ImportError.self) {
            try ReadFile(header + "Sodium,mmol/L,140,\"ok\nPotassium,mmol/L,6.9,\nChloride,mmol/L,100,fine\"\n")
        }
        let note = try ReadFile(header + "Sodium,mmol/L,140,\"ok\nasked on days 1, 2, 3, and again\"\n")
        #expect(note.readings == ["2026-01-05 Sodium 140 mmol/L"])
    }
}
