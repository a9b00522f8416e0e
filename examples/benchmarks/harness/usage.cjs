// Preloaded into a timed command, to record what it used.
const { readFileSync, writeFileSync } = require('node:fs')
const { isMainThread } = require('node:worker_threads')

function record() {
  const { user, system } = process.cpuUsage()
  // On Linux, maxRSS starts from the size of the parent process; VmHWM does not.
  const kilobytes =
    process.platform === 'linux'
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1])
      : process.resourceUsage().maxRSS
  const usage = { cpu: (user + system) / 1e6, peakMegabytes: kilobytes / 1024 }
  writeFileSync(process.env.VS_BENCH_USAGE, JSON.stringify(usage))
}

if (isMainThread) process.on('exit', record)
