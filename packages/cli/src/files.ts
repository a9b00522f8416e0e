import { accessSync, constants, existsSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { dirname, extname } from 'node:path'
import { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { getSystemErrorMap } from 'node:util'
import { InputError } from '@vs/core'
import { descriptorOf, followLinks, identify, statIfAny } from './destination'

/** Flags and the files they name, such as `{ '--out': flags.out }`. */
export type Outputs = Readonly<Record<string, string | undefined>>

export type Format = 'CSV' | 'HTML' | 'JSON'

const FORMAT_OF_FLAG: Readonly<Record<string, Format>> = {
  '--out': 'JSON',
  '--truth': 'JSON',
  '--report': 'HTML',
}
/** Endings that promise a format. Any other, such as .txt or .model, is the user's own affair. */
const FORMAT_ENDING =
  /^\.(csv|tsv|json|html?|xlsx?|parquet|arrow|feather|rds|pdf|docx|png|svg|gz|zip)$/

const isReplaced = (file: string) =>
  descriptorOf(file) === undefined && statIfAny(file)?.isFile() !== false

function cannotWrite(file: string, cause: unknown): InputError {
  const { errno = 0, code, message } = cause as NodeJS.ErrnoException
  const reason =
    code === 'ENOENT' ? 'its folder does not exist' : getSystemErrorMap().get(errno)?.[1]
  return new InputError(`Cannot write "${file}": ${reason ?? message}.`, { cause })
}

function checkWritable(file: string): void {
  try {
    if (descriptorOf(file) !== undefined) return
    const stats = statIfAny(file)
    if (stats?.isDirectory() || /(^|[/\\])$/.test(file)) throw new Error('it names a folder')
    if (stats) accessSync(file, constants.W_OK)
    if (!stats || stats.isFile()) accessSync(dirname(followLinks(file)), constants.W_OK)
  } catch (error) {
    throw cannotWrite(file, error)
  }
}

function checkEnding(flag: string, file: string, format: Format): void {
  const ending = extname(file).toLowerCase()
  const wanted = `.${format.toLowerCase()}`
  if (!FORMAT_ENDING.test(ending) || wanted.startsWith(ending)) return
  throw new InputError(`${flag} writes ${format}, so "${file}" should end in ${wanted}.`)
}

/**
 * Refuses outputs that cannot be written, or that would replace an input or one another. Call it
 * first, so that no long computation is lost to a misspelt folder. The input `-` is standard input.
 * @param formats Of flags whose format is not the usual one: JSON for --out, and CSV for a table.
 */
export function checkOutputs(
  outputs: Outputs,
  inputs: readonly string[] = [],
  formats = FORMAT_OF_FLAG,
): void {
  const taken = new Map(
    inputs
      .map((input) => (input === '-' ? '/dev/stdin' : input))
      .filter((input) => existsSync(input) && statIfAny(input)?.isFile())
      .map((input) => [identify(input), 'an input']),
  )
  for (const [flag, file] of Object.entries(outputs)) {
    if (file === undefined) continue
    checkWritable(file)
    const other = file === '-' ? undefined : taken.get(identify(file))
    if (other) throw new InputError(`${flag} would overwrite "${file}", which is ${other}.`)
    if (isReplaced(file)) taken.set(identify(file), `the file of ${flag}`)
    checkEnding(flag, file, { ...FORMAT_OF_FLAG, ...formats }[flag] ?? 'CSV')
  }
}

/** Replaces a file in one step: an interrupted run leaves the old file or the new, never a part. */
export async function writeOutput(
  file: string,
  content: string | AsyncIterable<string>,
): Promise<void> {
  const { writeFile: writeAtomically } = await import('atomically')
  // As a stream: given text, the library would not notice a disk that took only a part of it.
  const pieces = Readable.from(content, { highWaterMark: 1 })
  try {
    const descriptor = descriptorOf(file)
    const standard = [undefined, process.stdout, process.stderr][descriptor ?? 0]
    if (standard)
      for await (const piece of pieces) await new Promise((sent) => standard.write(piece, sent))
    // An open file, a pipe or a device has to be written to, not replaced.
    else if (descriptor) for await (const piece of pieces) writeFileSync(descriptor, piece)
    else if (statIfAny(file)?.isFile() === false) await writeFile(file, pieces)
    else await Promise.all([writeAtomically(followLinks(file), pieces), finished(pieces)])
  } catch (error) {
    // An error in making the content is not the file's.
    throw error === pieces.errored && !(error as NodeJS.ErrnoException).syscall
      ? error
      : cannotWrite(file, error)
  }
}

export function writeJson(file: string, value: unknown): Promise<void> {
  return writeOutput(file, `${JSON.stringify(value)}\n`)
}
