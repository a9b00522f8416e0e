import type { DelimitedText } from '@vs/kernels'
import { isBlank } from '../cells'
import type { Block } from '../grid'
import type { CellSink } from '../source'
import { fromUtf8 } from '../text'

/** The first bytes of the spaces beyond ASCII, such as the no-break space. */
const SPACE_LEADS = [0xc2, 0xe1, 0xe2, 0xe3, 0xef]

/** The rows that are not empty in a stretch of delimited text. Valid until the next is split. */
export class TextRows implements Block {
  readonly rowCount: number
  /** Where each row's cells start and end among those of `text`. */
  readonly starts: Int32Array
  readonly ends: Int32Array
  /** Each row's place among all that were split, the empty ones too. */
  private readonly places: Int32Array

  constructor(
    readonly text: DelimitedText,
    splitCount: number,
    private readonly before: { readonly lines: number; readonly rows: number },
  ) {
    const { rows } = text
    this.starts = text.starts
    this.ends = text.ends
    this.places = new Int32Array(splitCount)
    let count = 0
    for (let entry = 0; entry < 3 * splitCount; entry += 3) {
      if (!this.isFilled(rows[entry], rows[entry + 3])) continue
      this.starts[count] = rows[entry]
      this.ends[count] = rows[entry + 3]
      this.places[count++] = entry / 3
    }
    this.rowCount = count
  }

  private isFilled(start: number, end: number): boolean {
    const { bounds, text } = this.text
    for (let cell = start; cell < end; cell++) {
      if (bounds[2 * cell] === bounds[2 * cell + 1]) continue
      const first = text[bounds[2 * cell]]
      const maySpace = first >= SPACE_LEADS[0] && SPACE_LEADS.includes(first)
      if (!maySpace || !isBlank(this.textOf(cell))) return true
    }
    return false
  }

  /** Leaves in `picked` the place of each picked cell's text. */
  private pickedTexts(count: number): string[] {
    return fromUtf8(this.text.join(count)).split('\0')
  }

  textOf(cell: number): string {
    const { picked } = this.text
    const kept = picked[0]
    picked[0] = cell
    const [text] = this.pickedTexts(1)
    picked[0] = kept
    return text
  }

  /** Reads every cell as a number, so that `forms` and `numbers` go by cell. */
  readAllDecimals(): void {
    const count = this.ends[this.rowCount - 1] ?? 0
    const { picked } = this.text
    for (let cell = 0; cell < count; cell++) picked[cell] = cell
    this.text.readDecimals(count)
  }

  lineOf(row: number): number {
    return this.before.lines + this.text.rows[3 * this.places[row] + 1] + 1
  }

  placeOf(row: number): number {
    return this.before.rows + this.places[row]
  }

  widthOf(row: number): number {
    return this.ends[row] - this.starts[row]
  }

  cellsOf(row: number, most = Infinity): string[] {
    const { picked } = this.text
    const cells = new Array<string>(Math.min(most, this.widthOf(row)))
    for (let j = 0; j < cells.length; j++) picked[j] = this.starts[row] + j
    const texts = this.pickedTexts(cells.length)
    for (let j = 0; j < cells.length; j++) cells[j] = texts[picked[j]]
    return cells
  }

  pour(column: number, sink: CellSink, from: number, to: number, shift: number): void {
    const { text } = this
    const { picked, numbers, forms } = text
    const [count, firstRow] = [to - from, from + shift]
    if (count <= 0) return
    text.pickColumn(column, from, count)
    if (!sink.addDecimals) {
      const texts = this.pickedTexts(count)
      for (let i = 0; i < count; i++) sink.add(texts[picked[i]], firstRow + i)
      return
    }
    const deferred: number[] = []
    const seen = text.readDecimals(count)
    const textOf = (i: number) => this.textOf(picked[i])
    sink.addDecimals(
      { count, numbers, forms, seen, textOf, defer: (i) => deferred.push(i) },
      firstRow,
    )
    if (deferred.length === 0) return
    for (let k = 0; k < deferred.length; k++) picked[k] = picked[deferred[k]]
    const texts = this.pickedTexts(deferred.length)
    for (let k = 0; k < deferred.length; k++) sink.add(texts[picked[k]], firstRow + deferred[k])
  }
}
