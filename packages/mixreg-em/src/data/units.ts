import type { Study, Term, Units } from './study'

/** The weighted mean, or 0 if the values are not to be centred, and the root mean square about it. */
export function unitsOf(values: Float64Array, weights?: Float64Array, isCentred = true): Units {
  let [total, mean, largest, squares] = [0, 0, 0, 0]
  for (let row = 0; row < values.length; row++) {
    const weight = weights ? weights[row] : 1
    total += weight
    mean += weight * values[row]
    largest = Math.max(largest, Math.abs(values[row]))
  }
  const centre = isCentred ? mean / total : 0
  // Relative to the largest value, so that extreme units neither overflow nor vanish when squared.
  for (let row = 0; row < values.length; row++) {
    squares += (weights ? weights[row] : 1) * ((values[row] - centre) / largest) ** 2
  }
  return { centre, scale: largest * Math.sqrt(squares / total) || 1 }
}

export function standardise(
  values: Float64Array,
  { centre, scale }: Units,
  out: Float64Array,
): void {
  for (let row = 0; row < out.length; row++) out[row] = (values[row] - centre) / scale
}

/** Writes a term, standardised, from a Study's columns or its reference ones. */
export function writeTerm(columns: Study['columns'], term: Term, out: Float64Array): void {
  const { values } = columns[term.predictor]
  if (term.code !== undefined) {
    for (let row = 0; row < out.length; row++) out[row] = Number(values[row] === term.code)
  }
  standardise(term.code === undefined ? values : out, term, out)
}
