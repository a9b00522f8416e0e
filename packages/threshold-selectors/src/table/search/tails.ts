import { inner, varianceOf } from '@vs/core/numeric'
import type { Fit } from '../fit/fit'
import { type Structure, withMore } from '../fit/structure'
import { binaryResponse, type Response } from '../problem/responses'
import { TRENDS } from '../screen/kinds'
import { Examiner, type Finding } from './examiner'
import { changesOnlySpread } from './spread'

// Clipping hides a column that sets the chance of a rare large value. Where such values make most
// of the variance, whether a row has one is searched as a further response.

/** A residual is far at so many times the clipping level. */
const FAR = 4
const FEWEST_FAR = 5
/** Far values on the other side must be rarer than this, or a change of spread would look the same. */
const OTHER_SIDE = 0.1

export interface TailFinding extends Finding {
  /** The index of the response whose far values it predicts. */
  readonly source: number
  readonly isSpreadOnly: boolean
  /** The share of that response's variance that its trend explains. */
  readonly share: number
}

function farIndicator({ residuals, noises, responses }: Fit, r: number): Response | undefined {
  const reach = FAR * noises[r].level
  const { name, source } = responses[r]
  const far = residuals[r].filter((value) => Math.abs(value) > reach)
  const above = far.filter((value) => value > 0).length
  const isLopsided = Math.min(above, far.length - above) <= OTHER_SIDE * far.length
  const isWeighty = 2 * inner(far, far) > inner(residuals[r], residuals[r])
  if (far.length < FEWEST_FAR || !isLopsided || !isWeighty) return undefined
  const side = 2 * above > far.length ? 1 : -1
  return binaryResponse(
    source,
    name,
    residuals[r].map((value) => Number(side * value > reach)),
  )
}

/** The further columns whose trends predict far values. */
export function findTailEffects(examiner: Examiner, structure: Structure): TailFinding[] {
  const { screen, terms, level } = examiner
  if (terms.map) return []
  const tails = examiner.withFit(structure, [], (fit) =>
    fit.responses.flatMap((_, source) => {
      const response = farIndicator(fit, source)
      return response ? [{ source, response }] : []
    }),
  )
  if (tails.length === 0) return []
  const ofTails = new Examiner(
    screen,
    terms,
    tails.map(({ response }) => response),
    level,
  )
  const found: TailFinding[] = []
  for (let known: Structure = { ...structure, refinements: [] }; ; ) {
    const block = ofTails.withFit(known, [], (fit) =>
      ofTails.bestNear(fit, [TRENDS], ofTails.outside(fit)),
    )
    if (!block) return found
    const { source } = tails[Math.max(0, block.response)]
    examiner.withFit(structure, [], (fit) => {
      const isSpreadOnly = changesOnlySpread(fit, { ...block, response: source }, true)
      const slope =
        inner(terms.trends.column(block.columns[0]), fit.residuals[source]) / terms.rowCount
      found.push({
        ...block,
        source,
        isSpreadOnly,
        share: slope ** 2 / varianceOf(fit.responses[source].values),
      })
    })
    known = withMore(known, block.columns)
  }
}
