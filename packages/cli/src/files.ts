import { accessSync, constants, existsSync, realpathSync, type Stats, statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { getSystemErrorMap } from 'node:util'
import { InputError } from '@vs/core'

/** Flags and the files they name, such as `{ '--out': flags.out }`. */
export type Outputs = Readonly<Record<string, string | undefined>>

const statIfAny = (file: string): Stats | undefined => statSync(file, { throwIfNoEntry: false })

/** The same for every path or link that leads to one file, whether it exists yet or not. */
function identify(file: string): string {
  const stats = statIfAny(file)
  return stats ? `${stats.dev}:${stats.ino}` : join(realpathSync(dirname(file)), basename(file))
}

function cannotWrite(file: string, cause: unknown): InputError {
  const { errno = 0, code, message } = cause as NodeJS.ErrnoException
  const reason =
    code === 'ENOENT' ? 'its folder does not exist' : getSystemErrorMap().get(errno)?.[1]
  return new InputError(`Cannot write "${file}": ${reason ?? message}.`, { cause })
}

function checkWritable(file: string): void {
  try {
    const stats = statIfAny(file)
    if (stats?.isDirectory() || /(^|[/\\])$/.test(file)) throw new Error('it names a folder')
    if (stats) accessSync(file, constants.W_OK)
    if (!stats || stats.isFile()) accessSync(dirname(file), constants.W_OK)
  } catch (error) {
    throw cannotWrite(file, error)
  }
}

/**
 * Refuses outputs that cannot be written, or that would replace an input or one another. Call it
 * first, so that no long computation is lost to a misspelt folder. The input `-` is standard input.
 */
export function checkOutputs(outputs: Outputs, inputs: readonly string[] = []): void {
  const taken = new Map(
    inputs
      .map((input) => (input === '-' ? '/dev/stdin' : input))
      .filter((input) => existsSync(input))
      .map((input) => [identify(input), 'an input']),
  )
  for (const [flag, file] of Object.entries(outputs)) {
    if (file === undefined) continue
    checkWritable(file)
    const other = taken.get(identify(file))
    if (other) throw new InputError(`${flag} would overwrite "${file}", which is ${other}.`)
    taken.set(identify(file), `the file of ${flag}`)
  }
}

/** Replaces a file in one step: an interrupted run leaves the old file or the new, never a part. */
export async function writeOutput(file: string, content: string): Promise<void> {
  const { writeFile: writeAtomically } = await import('atomically')
  try {
    // A pipe or a device has to be written to, not replaced.
    const isSpecial = statIfAny(file)?.isFile() === false
    if (isSpecial) await writeFile(file, content)
    // As a stream: given text, the library would not notice a disk that took only a part of it.
    else await writeAtomically(file, Readable.from(content))
  } catch (error) {
    throw cannotWrite(file, error)
  }
}

export function writeJson(file: string, value: unknown): Promise<void> {
  return writeOutput(file, `${JSON.stringify(value)}\n`)
}
