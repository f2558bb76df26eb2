/// How a member of staff signs in.
struct StaffAccountPage {
    let visit: Visit

    func show() -> Response {
        let settings = ListRow(
            path: "/settings", icon: .sliders, title: "Region and time zone",
            detail: "For your list, and for charts that you start")
        let content: HTML = narrow("\(list(nil, visit.signInRows))\(list(nil, [settings]))\(visit.guest.signOutButton)")
        return visit.show(Page(title: "Account", section: .account, content: content))
    }
}
