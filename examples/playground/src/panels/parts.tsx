import type { TableView } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import { useRef } from 'preact/hooks'
import type { Download } from '../downloads'
import { useDrop, useObjectUrl } from '../hooks'

const DIGITS = 4

export function DownloadLink({ label, extension, blob, file }: Download & { file: File }) {
  const name = `${file.name.replace(/\.\w+$/, '')}-${label.toLowerCase()}.${extension}`
  return (
    <a class="button" href={useObjectUrl(blob)} download={name}>
      ↓ {label} <small>{extension}</small>
    </a>
  )
}

export function Table({ title, columns, rows, caption }: TableView) {
  const textOf = (cell: string | number | null) =>
    typeof cell === 'number' ? formatNumber(cell, DIGITS) : cell
  return (
    <>
      <section class="scroll" aria-label={title} tabIndex={0}>
        <table>
          <tr>
            {columns.map((name) => (
              <th>{name}</th>
            ))}
          </tr>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td>{textOf(cell)}</td>
              ))}
            </tr>
          ))}
        </table>
      </section>
      {caption && <p class="muted">{caption}</p>}
    </>
  )
}

interface DropProps {
  readonly title: string
  readonly detail: string
  onFile(file: File): void
}

export function DropZone({ title, detail, onFile }: DropProps) {
  const zone = useRef<HTMLLabelElement>(null)
  const isOver = useDrop(() => zone.current, onFile)
  function pick(input: HTMLInputElement) {
    if (input.files?.[0]) onFile(input.files[0])
    // So that the same file, since edited, can be chosen again.
    input.value = ''
  }
  return (
    <label class={isOver ? 'drop over' : 'drop'} ref={zone}>
      <input type="file" onChange={(event) => pick(event.currentTarget)} />
      <strong>{title}</strong>
      <span>{detail}</span>
    </label>
  )
}
