appId: dev.cay.island
artifactName: Cay-${version}-${os}-${arch}.${ext}
directories:
  output: release
publish: null

# Everything is bundled into dist/, with no native modules. The Stream Deck plugin goes in as its packed file.
npmRebuild: false
files:
  - LICENSE
  - dist/**
  - "!dist/*.sdPlugin"
electronLanguages: [en, en-US]

electronFuses:
  runAsNode: true # `cay`, the relay and the watchdog run on the app's binary, so it needs no Node
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  enableCookieEncryption: false # there are no cookies, and it would ask for the Keychain
  resetAdHocDarwinSignature: true # Apple silicon refuses a binary whose signature the fuses broke

# Signed when CSC_LINK is set, and notarized when APPLE_ID is. See docs/installing.md.
mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
    - { target: zip, arch: [arm64, x64] }
  category: public.app-category.developer-tools
  entitlements: build/entitlements.mac.plist
  entitlementsInherit: build/entitlements.mac.plist
  extendInfo:
    LSUIElement: true # no Dock icon
    NSAppleEventsUsageDescription: Cay brings forward the terminal tab of the session that you choose.

# Signed when WIN_CSC_LINK is set.
win:
  target:
    - { target: nsis, arch: [x64, arm64] }
nsis:
  include: build/installer.nsh
  buildUniversalInstaller: false

linux:
  target: [deb, AppImage]
  executableName: cay-island # `cay` is the command line
  icon: build/icons
  category: Development
  synopsis: A floating island for Claude Code's prompts
  maintainer: Cay contributors
  syncDesktopName: true
appImage:
  executableArgs: [] # the default turns Chromium's sandbox off
deb:
  fpm:
    - --depends=libgbm1 # Electron links these two, which the default list lacks
    - --depends=libasound2t64 | libasound2
    - --before-remove=build/linux/before-remove
    - build/linux/cay=/usr/bin/cay
