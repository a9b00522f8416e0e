packages:
  - packages/*
  - examples
  - examples/plugin
  - examples/playground
linkWorkspacePackages: true
# No dependency needs its install script.
allowBuilds:
  esbuild: false
  msgpackr-extract: false
shellEmulator: true
updateNotifier: false
