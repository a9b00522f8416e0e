packages:
  - packages/*
  - examples
  - examples/plugin
  - examples/playground
linkWorkspacePackages: true
allowBuilds:
  esbuild: true
