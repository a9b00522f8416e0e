import { useEffect, useMemo, useRef, useState } from 'preact/hooks'

export function useObjectUrl(blob: Blob): string {
  const url = useMemo(() => URL.createObjectURL(blob), [blob])
  useEffect(() => () => URL.revokeObjectURL(url), [url])
  return url
}

/** Props for a heading that takes the focus, and so comes into view, when there is news under it. */
export function useArrival(news: unknown) {
  const ref = useRef<HTMLHeadingElement>(null)
  useEffect(() => {
    if (!news) return
    ref.current?.focus({ preventScroll: true })
    ref.current?.closest('section')?.scrollIntoView()
  }, [news])
  return { ref, tabIndex: -1 }
}

/** Makes an element or a whole document take a dropped file, and says whether one is over it. */
export function useDrop(
  targetOf: () => GlobalEventHandlers | null | undefined,
  onFile: (file: File) => void,
): boolean {
  const [isOver, setOver] = useState(false)
  useEffect(() => {
    const target = targetOf()
    if (!target) return
    const handle = (event: DragEvent) => {
      event.preventDefault()
      event.stopPropagation()
      setOver(event.type === 'dragover')
      const file = event.type === 'drop' && event.dataTransfer?.files[0]
      if (file) onFile(file)
    }
    Object.assign(target, { ondragover: handle, ondragleave: handle, ondrop: handle })
  })
  return isOver
}
