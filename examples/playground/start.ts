import { fileURLToPath } from 'node:url'
import { buildSite } from './site/build'
import { serveSite } from './site/serve'

const DEFAULT_PORT = 8750

const folder = fileURLToPath(new URL('dist', import.meta.url))
await buildSite(folder)
const { url } = await serveSite(folder, Number(process.env.PORT ?? DEFAULT_PORT))
console.log(`The playground is at ${url} (Ctrl-C stops it).`)
