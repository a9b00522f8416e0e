packages:
  - packages/*
  - examples
  - examples/plugin
  - examples/playground
linkWorkspacePackages: true
# No dependency needs an install script, and our own `prepare` is for npm's git installs alone.
ignoreScripts: true
shellEmulator: true
updateNotifier: false
