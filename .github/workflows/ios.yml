name: iPhone app

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    # Package.swift needs Swift 6.2, which comes with Xcode 26.
    runs-on: macos-26
    timeout-minutes: 30
    defaults:
      run:
        working-directory: Apps/iOS
    steps:
      - uses: actions/checkout@v4
      - run: brew install xcodegen
      - run: xcodegen generate
      # Xcode may hide a package's warnings, which the compiler refuses where they are also errors.
      - run: >-
          xcodebuild build -project WellPath.xcodeproj -scheme WellPathApp
          -destination 'generic/platform=iOS Simulator' -skipPackagePluginValidation CODE_SIGNING_ALLOWED=NO
          SWIFT_SUPPRESS_WARNINGS=NO
