import Foundation
import Testing
import WellPathAPI

struct OpenCaseTests {
    let newer = Data(
        """
        {"conditions":["diabetes","heart_failure"],\
        "profile":{"hides_weight":false,"preferred_units":{},"region":"canada","time_zone":"UTC"}}
        """.utf8)

    @Test func `An app reads a newer server's cases, and sends them back as they came`() throws {
        let read = try JSONDecoder.wellPath.decode(SaveProfile.self, from: newer)
        #expect(read.conditions == [.diabetes, Condition(rawValue: "heart_failure")])
        #expect(try JSONEncoder.wellPath.encode(read) == newer)
    }

    @Test func `The server refuses a case that it does not know, and names those that it does`() {
        let error = #expect(throws: DecodingError.self) {
            try JSONDecoder.arguments.decode(SaveProfile.self, from: newer)
        }
        #expect(error?.explanation == "profile.region: expected one of us, uk, europe")
    }

    @Test func `A catalog entry cannot misspell a condition or a region`() {
        #expect(throws: CatalogError.self) {
            let _: [Condition] = try CatalogFiles.decode(#"["pregnant"]"#, named: "a")
        }
        #expect(throws: CatalogError.self) {
            let _: [Region: String] = try CatalogFiles.decode(#"{"usa": "lb"}"#, named: "a")
        }
    }
}
