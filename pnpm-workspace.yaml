packages:
  - packages/*
  - examples
  - examples/plugin
  - examples/playground
# No dependency needs its install script.
allowBuilds:
  esbuild: false
  msgpackr-extract: false
shellEmulator: true
updateNotifier: false
