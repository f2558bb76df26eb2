import Foundation

// The parts of what a patient shares, and of a practice's goal.

extension ShareWithPractice: Revisable {
    package static func mergeParts(_ merge: inout Merge<Self>) {
        merge.part("photos", \.sharesPhotos)
        merge.part("notes", \.sharesNotes)
    }
}

extension ShareWithCarer: Revisable {
    package static func mergeParts(_ merge: inout Merge<Self>) {
        merge.part("logging", \.rights.canLog)
        merge.part("photos", \.rights.sharesPhotos)
        merge.part("notes", \.rights.sharesNotes)
        merge.part("documents", \.rights.sharesDocuments)
        merge.part("mental health", \.rights.sharesMentalHealth)
    }
}

extension SetGoal: Revisable {
    /// - Parameter goal: `nil` where none is set.
    package init(keeping goal: ClinicianGoal?, for subjectKey: String) {
        self.init(subjectKey: subjectKey)
        atLeast = goal?.atLeast
        atMost = goal?.atMost
        per = goal?.per
        note = goal?.note
    }

    package static func mergeParts(_ merge: inout Merge<Self>) {
        merge.part("the goal", \.atLeast, \.atMost, \.per)
        merge.part("the word to the patient", \.note)
    }
}

/// A practice's own name and number for a patient. Only the portal changes them.
package struct ChartLabel: Revisable {
    package var knownAs: String
    package var recordNumber: String?

    package init(knownAs: String, recordNumber: String?) {
        self.knownAs = knownAs
        self.recordNumber = recordNumber
    }

    package static func mergeParts(_ merge: inout Merge<Self>) {
        merge.part("the name", \.knownAs)
        merge.part("the record number", \.recordNumber)
    }
}
