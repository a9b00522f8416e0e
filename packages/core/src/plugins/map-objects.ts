/** Copies arrays and plain objects, putting `swap`'s answer for each object where it has one. */
export function mapObjects(value: unknown, swap: (object: object) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapObjects(item, swap))
  if (typeof value !== 'object' || value === null) return value
  const swapped = swap(value)
  if (swapped !== undefined) return swapped
  // Typed arrays, maps and the like survive structured cloning as they are.
  if (Object.prototype.toString.call(value) !== '[object Object]') return value
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, entry]) => entry !== undefined)
      .map(([key, entry]) => [key, mapObjects(entry, swap)]),
  )
}
