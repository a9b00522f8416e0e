/** Gives room that is good until the next call, since a fit asks for it at every step. */
export function createScratch(): (length: number) => Float64Array {
  let room = new Float64Array(0)
  return (length) => {
    if (room.length < length) room = new Float64Array(length)
    return room.subarray(0, length)
  }
}
