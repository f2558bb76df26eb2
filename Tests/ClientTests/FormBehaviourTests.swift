import Foundation
import Testing
import WellPathClient
import WellPathScreens

@MainActor struct FormBehaviourTests {
    let app: Workspace

    init() async throws { app = try await Phone.signedUp().workspace() }

    private func fields(_ model: EditorModel) -> [String] { model.groups.flatMap(\.controls).map(\.field) }

    @Test func `Adding a result asks for that marker alone, or for what it is worked out from`() async throws {
        #expect(fields(try await app.form(.result(of: "ldl_c"))) == ["day", "fasting", "ldl_c", "notes"])
        #expect(Set(fields(try await app.form(.result(of: "bmi")))) == ["day", "weight", "height", "notes"])
        #expect(fields(try await app.form(.result(of: "dbp"))).contains("systolic"))
        for marker in try await app.show(.context()).context.markerSections.flatMap(\.markers) {
            let asked = Set(fields(try await app.form(.result(of: marker.key)))).subtracting([
                "day", "fasting", "notes",
            ])
            #expect((1...4).contains(asked.count), "\(marker.key)")
        }
    }

    @Test func `A long form can be searched, and a refused save goes back to its first problem`() async throws {
        let report = try await app.form(.report(.biomarker), ["sodium": "lots"])
        #expect(report.isSearchable)
        report.search = "FERRITIN"
        report.form["ferritin"] = "48"
        #expect(fields(report).contains("ferritin-range") && fields(report).allSatisfy { $0.hasPrefix("ferritin") })
        #expect(await !report.save())
        #expect(report.search.isEmpty && report.failedSaves == 1 && report.firstProblem == "sodium")
        #expect(report.generalProblems.isEmpty)

        let empty = try await app.form(.report(.biomarker))
        #expect(await !empty.save())
        #expect(empty.firstProblem == nil && empty.generalProblems == ["Enter at least one result."])
        #expect(try await app.form(.units).isSearchable)
        #expect(try await !app.form(.pressure).isSearchable)
    }

    @Test func `Cancelling asks only after a real change`() async throws {
        let phone = try await Phone.signedUp()
        let form = try await phone.workspace().form(.pressure)
        // The form starts with the present time, which is a different one when the empty form is turned back.
        phone.clock.move(by: 300)
        #expect(await !form.save())
        #expect(!form.hasChanges)
        form.form["systolic"] = "120"
        #expect(form.hasChanges)
        form.form["systolic"] = ""
        #expect(!form.hasChanges)
    }

    @Test func `A menu always holds its own value, and a long one is searched`() async throws {
        let profile = try await app.form(.profile)
        let zones = try #require(profile.groups.flatMap(\.controls).first { $0.needsSearch })
        #expect(zones.choices(holding: "UTC", matching: "são paulo").map(\.value) == ["America/Sao_Paulo"])
        #expect(zones.choices(holding: "").first?.value == "")
    }

    @Test func `The most telling questions give a first score`() async throws {
        let form = try await app.form(.nextQuestions)
        form.chooseFirstOptions()
        #expect(await form.save())
        #expect(try await app.show(.dashboard(.month)).screen.overall?.points != nil)
    }

    @Test func `A weight goal becomes a plan on Today`() async throws {
        try await app.submit(
            .report(.biometric), ["weight": "100", "weight-unit": "kg", "height": "180", "height-unit": "cm"])
        try await app.submit(.weightGoal, [:])
        #expect(try await app.show(.today()).screen.screen.plans.map(\.line.plan.isWeightGoal) == [true])
    }

    @Test func `A picture is shrunk, and never enlarged`() {
        #expect(PictureSize.photo.fitting(width: 6000, height: 8000) == (1800, 2400))
        #expect(PictureSize.photo.fitting(width: 640, height: 480) == (640, 480))
    }
}
