import { closeSync, openSync, writeSync } from 'node:fs'
import { createRandom } from '@vs/core'
import { scratchFile } from '../../harness'

export interface Shape {
  readonly rows: number
  /** Of numbers, the first of which is the response y. */
  readonly columns: number
  /** Without it, every digit of a double is written. */
  readonly decimals?: number
  /** The cells of some more columns, by name. */
  readonly words?: Readonly<Record<string, (row: number) => string>>
}

function writeLines(name: string, count: number, lineAt: (i: number) => string): string {
  const path = scratchFile(name)
  const file = openSync(path, 'w')
  let text = ''
  for (let i = 0; i < count; i++) {
    text += `${lineAt(i)}\n`
    if (text.length < 2 ** 16 && i < count - 1) continue
    writeSync(file, text)
    text = ''
  }
  closeSync(file)
  return path
}

/** A CSV file in which y depends on x1 and x2. */
export function writeShape({ rows, columns, decimals, words = {} }: Shape): string {
  const random = createRandom(rows)
  const print = (value: number) => (decimals === undefined ? value : value.toFixed(decimals))
  // Printing a number takes ten times as long as reading it, so most cells are drawn from a stock.
  const draw = () => 6 * random.uniform() - 3
  const stock = Array.from({ length: 2 ** 16 }, () => print(draw()))
  const names = Array.from({ length: columns }, (_, j) => (j === 0 ? 'y' : `x${j}`))
  return writeLines('input.csv', rows + 1, (i) => {
    if (i === 0) return [...Object.keys(words), ...names].join()
    const [x1, x2] = [draw(), draw()]
    const labels = Object.values(words).map((wordAt) => wordAt(i))
    let line = [...labels, ...[x1 - x2 / 2 + draw() / 3, x1, x2].map(print)].join()
    for (let j = 3; j < columns; j++)
      line += `,${stock[Math.floor(random.uniform() * stock.length)]}`
    return line
  })
}

/** An svmlight file with a feature in each of `entries` equal stretches of the columns. */
export function writeSparse(rows: number, columns: number, entries: number): string {
  const random = createRandom(rows)
  const draw = (count: number) => Math.floor(random.uniform() * count)
  const stretch = columns / entries
  return writeLines('input.svm', rows, (row) => {
    let line = String(row % 2)
    for (let k = 0; k < entries; k++)
      line += ` ${k * stretch + draw(stretch) + 1}:0.${1000 + draw(9000)}`
    return line
  })
}
