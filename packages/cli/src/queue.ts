import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { QueueOptions } from '@vs/bullmq'
import type { Executor } from '@vs/core'
import { contentHash } from '@vs/core/remote'
import { countOf } from '@vs/core/text'
import { locate } from './modules'

const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*['"](\.\.?\/[^'"\n]+)['"]/g
/** CommonJS lets these be left out. */
const ENDINGS = ['', '.js', '.json', '/index.js']
const HASH_LENGTH = 16

const isFile = (path: string) => existsSync(path) && statSync(path).isFile()

/** A hash of a plugin's file and of the files it imports, so that an edit is a new version. */
async function versionOf(plugin: string): Promise<string> {
  const files = new Set([fileURLToPath(await locate(plugin))])
  const contents: Buffer[] = []
  for (const file of files) {
    const content = readFileSync(file)
    contents.push(content)
    for (const [, path] of String(content).matchAll(RELATIVE_IMPORT)) {
      const found = ENDINGS.map((ending) => resolve(dirname(file), path + ending)).find(isFile)
      if (found) files.add(found)
    }
  }
  return (await contentHash(contents)).slice(0, HASH_LENGTH)
}

/** What a run and a worker each tell the queue. */
export async function queueOptions(
  url: string,
  plugins: readonly string[] = [],
): Promise<QueueOptions> {
  const versions = plugins.map(async (plugin) => [`the plugin ${plugin}`, await versionOf(plugin)])
  return {
    url,
    password: process.env.VS_QUEUE_PASSWORD,
    versions: Object.fromEntries(await Promise.all(versions)),
  }
}

/** The Executor of --queue. Its client is loaded here and nowhere else in a run. */
export async function openQueue(
  url: string,
  plugins?: readonly string[],
): Promise<Executor & { close(): Promise<void> }> {
  const { createQueueExecutor } = await import('@vs/bullmq')
  const queue = await createQueueExecutor(await queueOptions(url, plugins))
  return {
    run: queue.run,
    async close() {
      await queue.close()
      if (queue.reused > 0) process.stderr.write(`Reused ${countOf(queue.reused, 'task')}.\n`)
    },
  }
}
