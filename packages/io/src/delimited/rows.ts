import { type DelimitedText, Form } from '@vs/kernels'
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
  private readonly lines: Int32Array

  constructor(
    readonly text: DelimitedText,
    splitCount: number,
    private readonly linesBefore: number,
  ) {
    const { rows } = text
    this.starts = new Int32Array(splitCount)
    this.ends = new Int32Array(splitCount)
    this.lines = new Int32Array(splitCount)
    let count = 0
    for (let entry = 0; entry < 3 * splitCount; entry += 3) {
      if (!this.isFilled(rows[entry], rows[entry + 3])) continue
      this.starts[count] = rows[entry]
      this.ends[count] = rows[entry + 3]
      this.lines[count++] = rows[entry + 1]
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

  private pickedTexts(count: number): string[] {
    return fromUtf8(this.text.join(count)).split('\n', count)
  }

  textOf(cell: number): string {
    this.text.picked[0] = cell
    return this.pickedTexts(1)[0]
  }

  lineOf(row: number): number {
    return this.linesBefore + this.lines[row] + 1
  }

  widthOf(row: number): number {
    return this.ends[row] - this.starts[row]
  }

  cellsOf(row: number, most = Infinity): string[] {
    const count = Math.min(most, this.widthOf(row))
    for (let j = 0; j < count; j++) this.text.picked[j] = this.starts[row] + j
    return this.pickedTexts(count)
  }

  pour(column: number, sink: CellSink, from: number, to: number, shift: number): void {
    const { starts, ends } = this
    const { forms, numbers, picked } = this.text
    // Text is decoded for many cells at once.
    const waiting: number[] = []
    for (let row = from; row < to; row++) {
      const cell = starts[row] + column
      if (!sink.addNumber || cell >= ends[row] || forms[cell] === Form.other) waiting.push(row)
      else if (!sink.addNumber(numbers[cell], forms[cell], row + shift)) {
        sink.add(this.textOf(cell), row + shift)
      }
    }
    if (waiting.length === 0) return
    waiting.forEach((row, i) => {
      picked[i] = starts[row] + column < ends[row] ? starts[row] + column : -1
    })
    const texts = this.pickedTexts(waiting.length)
    for (let i = 0; i < texts.length; i++) sink.add(texts[i], waiting[i] + shift)
  }
}
