import type { Context } from '@vs/core'
import { range } from '@vs/core/numeric'
import { type Frame, frameOf } from '../data/frame'
import { type Study, subsample } from '../data/study'
import { writeDistances } from '../em/density'
import { Explorer, SAME_FIT } from './explorer'
import { type Fit, isSound, refit } from './fit'
import { withHeavyTails } from './moves'
import { outlierLimit } from './outliers'
import type { Plan } from './plan'
import { searchSamples } from './samples'
import { leastGroupSize } from './soundness'
import { regressorCounts } from './structure'

/** A row is out of a group's reach if its squared distance is this far past that of an outlier. */
const GROSS = 25
const MOST_STRAY_SHARE = 0.05
/** A group is suspect if it has under this share of the rows, and under so many of its own. */
const SUSPECT = { share: 0.15, rows: 100 }

/** The rows for whose sake a fit may have a group. */
interface Strays {
  /** Out of every group's reach, or within that of one small group alone. */
  readonly rows: ReadonlySet<number>
  /** The most of them that one group reaches. */
  readonly mostTogether: number
}

/** A group that pads a few wild rows with ordinary ones is likelier than heavy tails, yet no group. */
function straysOf(frame: Frame, { components, sizes, structure }: Fit): Strays | undefined {
  if (structure.groups === 1) return undefined
  const { study, distances } = frame
  const limit = outlierLimit(study) + GROSS
  const responses = range(study.responses.length)
  const reached = components.map((component) => {
    writeDistances(frame, component, responses)
    return Uint8Array.from(distances, (distance) => Number(distance <= limit))
  })
  const beyondAllBut = (group?: number) =>
    range(distances.length).filter((row) => reached.every((own, k) => k === group || !own[row]))
  const most = Math.max(2, MOST_STRAY_SHARE * distances.length)
  const lone = beyondAllBut()
  const held = range(structure.groups)
    .filter((k) => sizes[k] < SUSPECT.share * study.size)
    .map(beyondAllBut)
    .filter(({ length }) => length - lone.length < Math.min(SUSPECT.rows, most))
  const rows = new Set([lone, ...held].flat())
  if (rows.size === 0 || rows.size > most) return undefined
  return { rows, mostTogether: Math.max(0, ...held.map(({ length }) => length - lone.length)) }
}

/** Whether a fit to all the rows is as good, on fewer of them, as the best that they give. */
function holdsUp(fit: Fit, { study, collection }: Explorer): boolean {
  const again = refit(frameOf(study), fit, fit.structure, { iterations: 1, tolerance: 0 })
  return again !== undefined && isSound(again) && again.score < collection.best.score + SAME_FIT
}

/** If a few rows led to this fit, finds the groups without them, and takes them in by heavy tails. */
export async function searchWithoutStrays(study: Study, fit: Fit, plan: Plan, context: Context) {
  const strays = plan.noise.heavyTails !== 'never' && straysOf(frameOf(study), fit)
  if (!strays) return undefined
  const others = range(study.weights.length).filter((row) => !strays.rows.has(row))
  const tame = await searchSamples(subsample(study, others), plan, context, () => {})
  const counts = regressorCounts(study, tame.explorer.collection.best.structure)
  if (strays.mostTogether >= leastGroupSize(counts) || holdsUp(fit, tame.explorer)) return undefined
  const explorer = new Explorer(study, plan.leastGroups, context)
  explorer.noise = { ...plan.noise, heavyTails: 'always' }
  await explorer.climb(
    tame.explorer
      .leaders(tame.explorer.frontier)
      .map((from) => ({ from, structure: withHeavyTails(from.structure) })),
  )
  return explorer.collection.fits.length > 0 ? { ...tame, explorer } : undefined
}
