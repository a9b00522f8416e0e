import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0

/** A loopback port that was free a moment ago, and is closed now. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

/** Starts a private Redis server that keeps nothing on disk. */
export async function startRedis({ port = 0, password = '' } = {}) {
  port ||= await freePort()
  const settings = { bind: '127.0.0.1', port, save: '', requirepass: password }
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`])
  const server = spawn('redis-server', flags, { stdio: ['ignore', 'pipe', 'inherit'] })
  const closed = once(server, 'close')
  const kill = () => void server.kill('SIGKILL')
  process.on('exit', kill)
  await new Promise((resolve, reject) => {
    let log = ''
    server.stdout.on('data', (text) => {
      log += text
      if (log.includes('Ready to accept connections')) resolve(undefined)
    })
    closed.then(() => reject(new Error(`redis-server did not start:\n${log}`)), reject)
  })
  return {
    port,
    url: `redis://${password && `:${encodeURIComponent(password)}@`}127.0.0.1:${port}`,
    async stop() {
      process.off('exit', kill)
      kill()
      await closed
    },
  }
}
