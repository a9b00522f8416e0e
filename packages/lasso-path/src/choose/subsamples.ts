import { type Dataset, takeRows } from '@vs/core'
import { type EffectiveSample, effectiveSample, type Prepared } from '@vs/design'
import type { ChosenFit } from './rules'

/** What a rule needs of a prepared table. */
export type PreparedRows = Pick<Prepared, 'data' | 'sample'>

/** For rows of the input, those of the prepared table. */
export function placesIn({ input, rows }: Prepared): (taken: Int32Array) => Int32Array {
  if (rows.length === input.rowCount) return (taken) => taken
  const places = new Int32Array(input.rowCount).fill(-1)
  for (const [place, row] of rows.entries()) places[row] = place
  return (taken) => taken.map((row) => places[row]).filter((place) => place >= 0)
}

/** The predictors that a rule chooses on some prepared rows, without the model and the views. */
export async function selectOn(
  whole: Dataset,
  rows: Int32Array,
  choose: (prepared: PreparedRows) => Promise<ChosenFit>,
): Promise<string[]> {
  const data = takeRows(whole, rows)
  const { path, fit } = await choose({
    data,
    get sample(): EffectiveSample {
      return effectiveSample(data)
    },
  })
  return [...new Set(fit.active.map((term) => path.terms[term].predictor))]
}
