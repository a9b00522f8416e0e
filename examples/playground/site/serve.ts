import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'

const HOST = '127.0.0.1'

const HEADERS = new Map([
  // The page states a policy of its own, but workers take theirs from a header.
  ['Content-Security-Policy', "connect-src 'self'"],
  // These two let threads read one copy of the table.
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
])

/** Serves a folder to this machine only, on `port` or, if that is taken, on a free one. */
export async function serveSite(folder: string, port = 0) {
  const server = createServer(
    sirv(folder, { dev: true, setHeaders: (response) => response.setHeaders(HEADERS) }),
  )
  const listen = (on: number) => once(server.listen(on, HOST), 'listening')
  await listen(port).catch(() => listen(0))
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  }
}
