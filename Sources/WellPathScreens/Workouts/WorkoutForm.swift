import Foundation

/// A workout that is typed in or corrected.
package struct WorkoutForm: Sendable {
    package enum Field {
        package static let type: String = "type"
        package static let name: String = "name"
        package static let day: String = "day"
        package static let time: String = "time"
        package static let hours: String = "hours"
        package static let minutes: String = "minutes"
        package static let distance: String = "distance"
        package static let unit: String = "unit"
        package static let calories: String = "calories"
        package static let heartRate: String = "heart-rate"
    }

    /// In metres a second: what is refused for any workout, and what is queried for one on foot or in water.
    private static let impossibleSpeed: Double = 30
    private static let doubtfulSpeed: Double = 7
    /// In metres.
    private static let longestDistance: Double = 2_000_000
    private static let doubtfulCaloriesPerMinute: Double = 30
    /// How far in the future a new workout may start, and end, since clocks differ and people round.
    private static let startSlack: TimeInterval = 5 * 60
    private static let endSlack: TimeInterval = 15 * 60

    private let context: PatientContext
    private let old: Activity?

    package init(editing old: Activity?, in context: PatientContext) { (self.context, self.old) = (context, old) }

    /// Another service's name for a kind is kept unless the person changes it.
    package var kinds: [(value: String, title: String)] {
        WorkoutKind.all.map { ($0.id == old?.kind.id ? old?.type ?? $0.id : $0.id, $0.name) }
    }

    package var initial: Form {
        var form = Form([
            Field.type: WorkoutKind.all[0].id, Field.day: context.today.description,
            Field.unit: context.distanceUnit.rawValue,
        ])
        guard let old else { return form }
        form[Field.type] = old.type
        form[Field.name] = old.name == old.kind.name ? "" : old.name
        form[Field.day] = old.localDay.description
        form[Field.time] = timeFieldText(Dial.time(of: old.localTime))
        form[Field.hours] = old.duration < 3600 ? "" : "\(old.duration / 3600)"
        form[Field.minutes] = (Double(old.duration % 3600) / 60).text(upTo: 2)
        form[Field.distance] = old.distance.map { ($0 / context.distanceUnit.metres).text(upTo: 2) } ?? ""
        form[Field.calories] = old.calories > 0 ? "\(old.calories)" : ""
        form[Field.heartRate] = old.averageHeartrate?.text(upTo: 1) ?? ""
        return form
    }

    package func action(_ id: UUID, from form: inout Form) -> SaveWorkout? {
        let kind = kinds.first { $0.value == form[Field.type] }
        if kind == nil { form.reject(Field.type, "Choose one of the kinds.") }
        let hours = form.number(Field.hours, within: 0...24)
        let minutes = form.number(
            Field.minutes, within: 0...1440, missing: hours == nil ? "Enter how long it took." : nil)
        let seconds = (((hours ?? 0) * 60 + (minutes ?? 0)) * 60).rounded()
        if form.isValid, !(1...86_400).contains(seconds) {
            form.reject(Field.minutes, "Enter from a second to 24 hours.")
        }
        // A workout recorded further east can be dated tomorrow.
        let day = form.day(
            Field.day, notAfter: context.today.advanced(by: old == nil ? 0 : 2), born: context.profile.birthDate)
        let time = form[Field.time].isEmpty ? nil : form.time(Field.time)
        let unit: DistanceUnit = form.choice(Field.unit) ?? context.distanceUnit
        let isSameDistance = [Field.distance, Field.unit].allSatisfy { form[$0] == initial[$0] }
        let distances: ClosedRange<Double> = 0...(Self.longestDistance / unit.metres)
        let distance =
            isSameDistance
            ? old?.distance
            : form.largeNumber(Field.distance, within: distances, isWhole: unit == .metres).map { $0 * unit.metres }
        if !isSameDistance, let distance, seconds > 0, distance / seconds > Self.impossibleSpeed {
            form.reject(Field.distance, "That would be over 100 km/h. Check the unit.")
        }
        let calories =
            context.hidesCalories
            ? old?.calories : form.largeNumber(Field.calories, within: 0...20_000).map { Int($0.rounded()) }
        let name = form.text(Field.name, limit: 300)
        let heartRate = form.number(Field.heartRate, within: 30...250)
        guard form.isValid, let kind, let day else { return nil }
        // With no time, today's workout has just ended, and an earlier day's was at noon.
        let start =
            time.map { day.midnight + $0 * 60 }
            ?? (day == context.today ? max(day.midnight, context.clock - seconds) : day.midnight + 43_200)
        guard old != nil || start <= context.clock + Self.startSlack else {
            form.reject(Field.time, "That time has not come yet.")
            return nil
        }
        if time != nil, old == nil, start + seconds > context.clock + Self.endSlack {
            form.query(Field.time, "It would not have ended yet.")
        }
        if calories != old?.calories, Double(calories ?? 0) > Self.doubtfulCaloriesPerMinute * seconds / 60 {
            form.query(Field.calories, "That is a great deal for this long.")
        }
        if !isSameDistance, WorkoutKind.named(kind.value).isPaced, (distance ?? 0) / seconds > Self.doubtfulSpeed {
            form.query(Field.distance, "That is over 25 km/h. Check the unit and the time.")
        }
        guard form.isValid else { return nil }
        var action = SaveWorkout(
            id: id, name: name ?? kind.title, type: kind.value, localTime: start, duration: Int(seconds))
        action.distance = distance
        action.calories = calories
        action.averageHeartrate = heartRate
        return action
    }
}
