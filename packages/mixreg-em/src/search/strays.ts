import { range } from '@vs/core'
import type { Frame } from '../data/frame'
import { writeDistances } from '../em/density'
import type { Fit } from './fit'
import { outlierLimit } from './outliers'

/** A row is out of a group's reach if its squared distance is this far past that of an outlier. */
const GROSS = 25
const MOST_STRAY_SHARE = 0.05
/** A group is suspect if it has under this share of the rows, and under so many of its own. */
const SUSPECT = { share: 0.15, rows: 100 }

/** The rows for whose sake a fit may have a group. */
export interface Strays {
  /** Out of every group's reach, or within that of one small group alone. */
  readonly rows: ReadonlySet<number>
  /** The most of them that one group reaches. */
  readonly mostTogether: number
}

/** A group that pads a few wild rows with ordinary ones is likelier than heavy tails, yet no group. */
export function straysOf(frame: Frame, { components, sizes, structure }: Fit): Strays | undefined {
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
