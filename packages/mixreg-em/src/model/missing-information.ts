import { inner } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { type Subjects, totalsBySubject } from '../data/subjects'
import type { Posterior } from '../em/component'
import { sharesOf } from '../em/posterior'
import { onUnits } from '../em/subjects'

/** Some parameters, whose scores in a row are a factor times each of some columns. */
export interface Piece {
  readonly factor: Vector
  readonly columns: readonly number[]
  readonly parameters: readonly number[]
}

/** Σ τ_k τ_l times the products of two Pieces' scores. */
type Loss = (k: number, l: number, a: Piece, b: Piece) => ArrayLike<number>

export function rowLoss(frame: Frame, { memberships }: Posterior): Loss {
  const weights = frame.vector()
  return (k, l, a, b) => {
    const [first, second] = [memberships.column(k), memberships.column(l)]
    for (let row = 0; row < weights.length; row++)
      weights[row] = (first[row] * second[row] * a.factor[row] * b.factor[row]) / frame.weights[row]
    return frame.columns.products(weights, frame.terms(a.columns), frame.terms(b.columns))
  }
}

/** A subject's score is the total of its rows', except for the gate, which it passes once. */
export function subjectLoss(frame: Frame, subjects: Subjects, posterior: Posterior): Loss {
  const { relativeWeights, sizes, study } = subjects
  const shares = onUnits(frame, (units) => sharesOf(units.frame, units.posteriorOf(posterior)))
  const known = new Map<Piece, Float64Array[]>()
  function scoresOf(piece: Piece): Float64Array[] {
    const factor = relativeWeights?.map((weight, row) => weight * piece.factor[row]) ?? piece.factor
    const isGate = piece.factor === frame.ones
    const scores =
      known.get(piece) ??
      frame
        .terms(piece.columns)
        .map((term) =>
          totalsBySubject(subjects, term, factor).map((total, i) =>
            isGate ? total / sizes[i] : total,
          ),
        )
    known.set(piece, scores)
    return scores
  }
  return (k, l, a, b) =>
    scoresOf(a).flatMap((left) => {
      const weighted = left.map(
        (score, i) => score * study.weights[i] * shares[k][i] * shares[l][i],
      )
      return scoresOf(b).map((right) => inner(weighted, right))
    })
}
