packages:
  - packages/*
  - examples/*
  - tools

engineStrict: true
confirmModulesPurge: false
updateNotifier: false
ignoredBuiltDependencies:
  - esbuild
