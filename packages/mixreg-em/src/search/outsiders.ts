import { range } from '@vs/core/numeric'
import { multiply } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Study } from '../data/study'
import {
  BEND_WIDTHS,
  bendOf,
  finenessOf,
  kindOf,
  productOf,
  sourcesOf,
  surfaceOf,
  termsOf,
  widthOf,
} from '../data/variables'
import type { WorkingResidual } from '../em/component'
import { largest, union } from '../numbers'
import { curveScores, promisingProducts } from './screen'
import { predictorsOf } from './structure'

/** A curve score above this is worth the finer splines, and a look from outside the equation. */
const CURVED = 3
const MOST_CURVED = 3
const MOST_MEMBERS_BENT = 24
const MOST_FACTORS = 40
/** So many products are tested exactly, over all the responses. */
const PRODUCTS = 16
/** A spline has no more terms than one for so many rows. */
const ROWS_PER_BEND = 6

/** An interaction that rests on fewer rows, far out in both predictors, predicts wildly beside them. */
const CARRYING_ROWS = { product: 5, surface: 15 }

/** Variables that would enter an equation together, and those that they would make needless. */
export interface Outsider {
  readonly add: readonly number[]
  readonly drop?: readonly number[]
}

/** Bends of the equation's predictors and of others that look curved. A predictor's line enters with its bend. */
export function bendOutsiders(
  frame: Frame,
  members: readonly number[],
  residuals: readonly WorkingResidual[],
  screensAll: boolean,
): Outsider[] {
  const { study } = frame
  if (!study.parts.includes('bends')) return []
  const inside = predictorsOf(study, members)
  const screened = screensAll ? range(study.columns.length) : inside
  const scores = curveScores(frame, residuals, screened)
  const curved = largest(
    scores.map((score) => score - CURVED),
    MOST_CURVED,
  ).map((place) => screened[place])
  const scoreOf = (predictor: number) => scores[screened.indexOf(predictor)]
  const bendable = inside
    .filter((predictor) => !Number.isNaN(scoreOf(predictor)))
    .sort((a, b) => scoreOf(b) - scoreOf(a))
  return union([curved, bendable.slice(0, MOST_MEMBERS_BENT)]).flatMap((predictor) => {
    const drop = members.filter(
      (each) => kindOf(study, each) === 'bend' && sourcesOf(study, each)[0] === predictor,
    )
    const first = drop.length > 0 ? finenessOf(study, drop[0]) + 1 : 0
    const last = curved.includes(predictor) || drop.length > 0 ? BEND_WIDTHS.length : 2
    const line = members.includes(predictor) ? [] : [predictor]
    return range(last)
      .filter(
        (fineness) => fineness >= first && BEND_WIDTHS[fineness] * ROWS_PER_BEND <= study.size,
      )
      .map((fineness) => bendOf(study, predictor, fineness))
      .filter((bend, i, all) => widthOf(study, bend) > (i > 0 ? widthOf(study, all[i - 1]) : 0))
      .map((bend) => ({ add: [...line, bend], drop }))
  })
}

/** How many rows carry a product's sum of squares, by Kish's formula. */
function carryingRows(frame: Frame, product: number): number {
  const counts = frame.terms(termsOf(frame.study, product)).map((term) =>
    frame.scoped(() => {
      const squares = frame.vector()
      multiply(frame.space, term, term, squares)
      return frame.total(squares) ** 2 / frame.total(squares, squares) || 0
    }),
  )
  return Math.max(...counts)
}

/** Surfaces in place of the equation's products, and between the predictors that it bends. */
export function surfaceOutsiders(frame: Frame, members: readonly number[]): Outsider[] {
  const { study } = frame
  if (!study.parts.includes('bends') || !study.parts.includes('products')) return []
  const sourcesOfKind = (kind: string) =>
    members.flatMap((each) => (kindOf(study, each) === kind ? [sourcesOf(study, each)] : []))
  const bent = sourcesOfKind('bend').flat().slice(0, MOST_CURVED)
  const pairs = [
    ...sourcesOfKind('product'),
    ...bent.flatMap((a, i) => bent.slice(0, i).map((b) => [a, b])),
  ]
  return union([pairs.map(([a, b]) => surfaceOf(study, a, b))]).flatMap((surface) => {
    const [a, b] = sourcesOf(study, surface)
    const plain = productOf(study, a, b)
    const isRicher = widthOf(study, surface) > widthOf(study, plain) && !members.includes(surface)
    return isRicher && carryingRows(frame, plain) >= CARRYING_ROWS.surface
      ? { add: [surface], drop: members.includes(plain) ? [plain] : [] }
      : []
  })
}

/** Where to look for interactions: among the predictors of some variables, and then among all if they are few. */
export function factorPools(study: Study, variables: readonly number[]) {
  const inside = predictorsOf(study, variables).slice(0, MOST_FACTORS)
  return study.columns.length <= MOST_FACTORS ? [inside, range(study.columns.length)] : [inside]
}

export function productOutsiders(
  frame: Frame,
  members: readonly number[],
  residuals: readonly WorkingResidual[],
  hints: readonly number[],
): Outsider[] {
  const { study } = frame
  if (!study.parts.includes('products')) return []
  return union(
    factorPools(study, union([members, hints])).map((pool) =>
      promisingProducts(
        frame,
        residuals,
        pool,
        members,
        Math.max(PRODUCTS / study.responses.length, 3),
      ),
    ),
  ).flatMap((product) =>
    carryingRows(frame, product) >= CARRYING_ROWS.product ? { add: [product] } : [],
  )
}
