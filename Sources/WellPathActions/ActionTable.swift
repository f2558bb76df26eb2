import Foundation
import WellPathAPI
import WellPathStore

/// Every action and look-up that the server offers, and to whom. A type without a handler does not compile here.
enum ActionTable {
    /// In whose hands. Row-level security still decides which rows they reach.
    struct Audience: OptionSet {
        let rawValue: Int

        /// Someone in their own record, or staff outside any chart.
        static let owner: Audience = Audience(rawValue: 1)
        static let staff: Audience = Audience(rawValue: 2)
        static let carer: Audience = Audience(rawValue: 4)
        static let loggingCarer: Audience = Audience(rawValue: 8)
        /// A carer who keeps the record for someone with no account.
        static let keeper: Audience = Audience(rawValue: 16)
        /// A carer from whom no answer is withheld. For the rest, a score that is worked out afresh would be wrong.
        static let trustedCarer: Audience = Audience(rawValue: 32)
        static let link: Audience = Audience(rawValue: 64)

        static let readers: Audience = [.owner, .staff, .carer]
        static let scorers: Audience = [.owner, .staff, .trustedCarer]
        static let writers: Audience = [.owner, .staff, .loggingCarer]
        static let loggers: Audience = [.owner, .loggingCarer]
        static let keepers: Audience = [.owner, .keeper]

        func admits(_ caller: Caller) -> Bool {
            guard let chart = caller.chart else { return contains(.owner) }
            switch chart.grantee.role {
            case .clinician, .assistant: return contains(.staff)
            case .link: return contains(.link)
            case .carer:
                return contains(.carer) || (contains(.loggingCarer) && chart.grantee.canLog)
                    || (contains(.keeper) && chart.grantee.isKeeper)
                    || (contains(.trustedCarer) && chart.withheld.isEmpty)
            }
        }
    }

    struct ActionEntry {
        /// What the API decodes. For an action that can be sent with the record as it was, that is its `Revision`.
        let type: any ActionHandler.Type
        let audience: Audience

        init(_ type: (some ActionHandler).Type, for audience: Audience = .owner) {
            self.type = type
            self.audience = audience
        }

        init<Change: RevisableHandler>(_ type: Change.Type, for audience: Audience = .owner) {
            self.type = Revision<Change>.self
            self.audience = audience
        }
    }

    struct LookupEntry {
        let type: any LookupHandler.Type
        let audience: Audience

        init(_ type: (some LookupHandler).Type, for audience: Audience = .owner) {
            self.type = type
            self.audience = audience
        }
    }

    static let actions: [ActionEntry] = [
        ActionEntry(RecordReadings.self, for: .writers),
        ActionEntry(UpdateReading.self, for: .writers),
        ActionEntry(DeleteReading.self, for: .writers),
        ActionEntry(SavePressure.self, for: .writers),
        ActionEntry(MarkNoticesSeen.self),
        ActionEntry(SaveAnswers.self, for: .writers),
        ActionEntry(SaveCheckIn.self),
        ActionEntry(SaveProfile.self, for: .keepers),
        ActionEntry(LogEntry.self, for: .loggers),
        ActionEntry(UpdateEntry.self, for: .loggers),
        ActionEntry(DeleteEntry.self, for: .loggers),
        ActionEntry(RestoreEntry.self, for: .writers),
        ActionEntry(EraseEntry.self),
        ActionEntry(SaveTrackerSettings.self, for: .keepers),
        ActionEntry(MarkDay.self, for: .keepers),
        ActionEntry(SaveMedication.self, for: .writers),
        ActionEntry(DeleteMedication.self, for: .writers),
        ActionEntry(SaveProblem.self, for: .writers),
        ActionEntry(SaveAllergy.self, for: .writers),
        ActionEntry(SaveVaccine.self, for: .writers),
        ActionEntry(SaveFamilyHistory.self, for: .writers),
        ActionEntry(SaveScreening.self, for: .writers),
        ActionEntry(SaveContact.self, for: .writers),
        ActionEntry(DeleteHistory.self, for: .writers),
        ActionEntry(RecordDose.self, for: .loggers),
        ActionEntry(MoveDoseTimes.self, for: .keepers),
        ActionEntry(ArrangeToday.self, for: .keepers),
        ActionEntry(SaveTracker.self),
        ActionEntry(DeleteTracker.self),
        ActionEntry(SetTrackerReminder.self, for: .keepers),
        ActionEntry(StartPlan.self),
        ActionEntry(StopPlan.self),
        ActionEntry(SetPlanReminder.self),
        ActionEntry(DeletePlan.self),
        ActionEntry(AddPatternPair.self),
        ActionEntry(DeletePatternPair.self),
        ActionEntry(SaveRiskDetails.self),
        ActionEntry(SaveReminderSettings.self),
        ActionEntry(SubscribeToPush.self),
        ActionEntry(SendTestReminder.self),
        ActionEntry(LogFood.self, for: .loggers),
        ActionEntry(UpdateFood.self, for: .loggers),
        ActionEntry(DeleteFood.self, for: .loggers),
        ActionEntry(CopyFood.self, for: .loggers),
        ActionEntry(SaveOwnFood.self),
        ActionEntry(DeleteOwnFood.self),
        ActionEntry(FavorFood.self),
        ActionEntry(SaveFoodGoals.self, for: .keepers),
        ActionEntry(ShareBarcodes.self),
        ActionEntry(SaveWorkout.self, for: .loggers),
        ActionEntry(DeleteWorkout.self, for: .loggers),
        ActionEntry(OrderSources.self),
        ActionEntry(SyncService.self),
        ActionEntry(DisconnectService.self),
        ActionEntry(SyncStrava.self),
        ActionEntry(DisconnectStrava.self),
        ActionEntry(SyncHealth.self),
        ActionEntry(SavePhoto.self),
        ActionEntry(DeletePhoto.self),
        ActionEntry(RecordLessonProgress.self),
        ActionEntry(SubmitQuiz.self),
        ActionEntry(AcceptInvitation.self),
        ActionEntry(ShareWithPractice.self),
        ActionEntry(RevokeConsent.self),
        ActionEntry(ShareWithCarer.self),
        ActionEntry(RevokeCarer.self),
        ActionEntry(RevokeReportLink.self),
        ActionEntry(ReplyToNote.self),
        ActionEntry(SignOutDevice.self),
        ActionEntry(AddNote.self, for: .staff),
        ActionEntry(DeleteNote.self, for: .staff),
        ActionEntry(ReviewResults.self, for: .staff),
        ActionEntry(SetClinician.self, for: .staff),
        ActionEntry(SetAlertLimits.self, for: .staff),
        ActionEntry(SaveTask.self, for: .staff),
        ActionEntry(CompleteTask.self, for: .staff),
        ActionEntry(SetGoal.self, for: .staff),
        ActionEntry(AcknowledgeAlert.self, for: .staff),
    ]

    static let lookups: [LookupEntry] = [
        LookupEntry(FindNextSteps.self, for: .readers),
        LookupEntry(WhatIf.self, for: .scorers),
        LookupEntry(ExplainChange.self, for: .scorers),
        LookupEntry(FindIndices.self, for: .readers),
        LookupEntry(FindHeartRisk.self, for: [.readers, .link]),
        LookupEntry(FindPatterns.self, for: .readers),
        LookupEntry(FindCheckIn.self, for: .readers),
        LookupEntry(FindScreenings.self, for: [.readers, .link]),
        LookupEntry(ReviewQuiz.self, for: .readers),
        LookupEntry(InvitePatient.self, for: [.owner, .staff]),
        LookupEntry(SummarizeGlucose.self, for: [.readers, .link]),
        LookupEntry(ListQuietSources.self),
        LookupEntry(FindReminderSettings.self),
        LookupEntry(Search.self),
        LookupEntry(SearchFoods.self, for: .loggers),
        LookupEntry(FindFood.self, for: .loggers),
        LookupEntry(FindCatalog.self),
        LookupEntry(ListImportChoices.self),
        LookupEntry(ListDevices.self),
        LookupEntry(ListPatients.self),
        LookupEntry(ListInbox.self),
        LookupEntry(ListTasks.self),
        LookupEntry(FindCohort.self),
        LookupEntry(InviteCarer.self),
        LookupEntry(ListCaredFor.self),
        LookupEntry(ShareReport.self),
        LookupEntry(ListUnreviewed.self, for: .staff),
        LookupEntry(ListAlerts.self, for: .staff),
    ]

    static func action(named name: String) -> ActionEntry? { actions.first { $0.type.name == name } }

    static func lookup(named name: String) -> LookupEntry? { lookups.first { $0.type.name == name } }
}
