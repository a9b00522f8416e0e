/** Gives room that is good until the next call, since a fit asks for it at every step. */
export function createScratch(): (length: number) => Float64Array {
  let room = new Float64Array(0)
  return (length) => {
    if (room.length < length) room = new Float64Array(length)
    return room.subarray(0, length)
  }
}

/** Σ w·x. A row of weight 0 adds nothing, whatever its x. */
export function weightedSum(x: Float64Array, weights?: Float64Array): number {
  let total = 0
  if (!weights) for (let i = 0; i < x.length; i++) total += x[i]
  else for (let i = 0; i < x.length; i++) if (weights[i] !== 0) total += weights[i] * x[i]
  return total
}

export function weightedMean(x: Float64Array, weights?: Float64Array): number {
  return weightedSum(x, weights) / (weights ? weightedSum(weights) : x.length) || 0
}
