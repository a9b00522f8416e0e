/**
 * Arrow's schema is a FlatBuffer. The libraries that read one trust its lengths, so that one damaged
 * byte can keep them busy for ever. Only one flag of each field is needed here.
 */

/** The places of a message's schema, a schema's fields and a field's dictionary, in their tables. */
const [HEADER, FIELDS, DICTIONARY] = [2, 1, 4]

/** Whether each of `count` fields is dictionary-encoded. Throws if the schema is damaged. */
export function dictionaryFlags(base64: string, count: number): boolean[] {
  const text = atob(base64)
  const view = new DataView(new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)).buffer)
  const word = (at: number) => view.getInt32(at, true)
  const follow = (at: number) => at + word(at)
  /** Where an entry of a table is, or 0 if it is absent. */
  function find(table: number, place: number): number {
    const [index, entry] = [table - word(table), 4 + 2 * place]
    const offset = entry < view.getUint16(index, true) ? view.getUint16(index + entry, true) : 0
    return offset && table + offset
  }
  // The message follows its length, and since Arrow 0.15 a mark before that.
  const message = follow(word(0) === -1 ? 8 : 4)
  const fields = follow(find(follow(find(message, HEADER)), FIELDS))
  // A program that adds or drops columns may leave the old schema, which Arrow then ignores.
  if (word(fields) !== count) return []
  return Array.from({ length: count }, (_, j) => find(follow(fields + 4 + 4 * j), DICTIONARY) > 0)
}
