import type { Warning } from '@vs/core'
import type { JsonFlags } from './flags'
import { harmless, oneLine } from './text'

/** The exit status for bad input, bad usage or a broken plugin. */
export const BAD_INPUT = 2

export interface Printable {
  /** The command's own fields of the JSON document. */
  json(): object
  /** The summary for people, without the warnings. */
  text(): string
  readonly warnings: readonly Warning[]
  readonly seconds: number
}

export function printWarnings(warnings: readonly Warning[]): void {
  for (const { message } of warnings) process.stderr.write(`warning: ${oneLine(message)}\n`)
}

/** Prints a summary and, on standard error, the warnings. */
export function printText(text: string, warnings: readonly Warning[] = []): void {
  process.stdout.write(`${harmless(text)}\n`)
  printWarnings(warnings)
}

/** Prints the JSON document, or else the summary. */
export function printResult(flags: JsonFlags, result: Printable): void {
  const { warnings, seconds } = result
  if (flags.json) printText(JSON.stringify({ ...result.json(), warnings, seconds }))
  else printText(result.text(), warnings)
}

/** A message that may echo the command line, without the password of a queue's URL. */
export function safeMessage(message: string): string {
  const given = process.argv.flatMap((word) => /rediss?:\/\/.*@/is.exec(word) ?? [])
  const hide = (text: string, start: string) =>
    text.replaceAll(start, start.replace(/\/\/.*/s, '//'))
  return harmless(given.reduce(hide, message))
}

export function printError(message: string): void {
  process.stderr.write(`error: ${safeMessage(message)}\n`)
}
