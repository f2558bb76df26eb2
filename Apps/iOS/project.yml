name: WellPath
options:
  deploymentTarget:
    iOS: "17.0"
packages:
  WellPath:
    path: ../..
targets:
  WellPathApp:
    type: application
    platform: iOS
    sources: [App]
    dependencies:
      - package: WellPath
        product: WellPathUI
    scheme: {}
    settings:
      base:
        # Change this to one that your team owns.
        PRODUCT_BUNDLE_IDENTIFIER: org.example.wellpath
        SWIFT_VERSION: "6.0"
        TARGETED_DEVICE_FAMILY: "1"
        ASSETCATALOG_COMPILER_APPICON_NAME: ""
    entitlements:
      path: Generated/WellPath.entitlements
      properties:
        com.apple.developer.healthkit: true
    info:
      path: Generated/Info.plist
      properties:
        CFBundleDisplayName: WellPath
        UILaunchScreen: {}
        UISupportedInterfaceOrientations:
          - UIInterfaceOrientationPortrait
          - UIInterfaceOrientationLandscapeLeft
          - UIInterfaceOrientationLandscapeRight
        # Apple asks for this of any app with the entitlement, even one that only reads.
        NSHealthUpdateUsageDescription: WellPath does not write to Apple Health.
        NSHealthShareUsageDescription: WellPath sends your activity, sleep, food and measurements to your own server.
        NSLocalNetworkUsageDescription: Your WellPath server may be on this network.
        NSAppTransportSecurity:
          NSAllowsLocalNetworking: true
