import { MANY_RESPONSES } from '../data/study'
import type { Proposal, Structure } from '../em/component'
import { bestBy, union } from '../numbers'
import { effortOf } from './effort'
import type { Fitted } from './fit'
import { type Move, supportMoves } from './moves'
import { type Breadth, canShare } from './prospects'
import { gateProposals, spreadProposals } from './side-moves'
import { isEntangled, penaltyOf, type Search } from './size'
import { edited } from './structure'

/** Predictions hold the memberships fixed, so they understate gains and overstate losses. */
const OPTIMISM = 1.6
/** Of each kind of move, so many are tried although their predicted gain may fall short. */
const LONG_SHOTS = 3
/** Variables that repay less than this share of their cost are dropped together. */
const IDLE = 0.25
/** An equation clearly needs a variable that repays this many times its cost, and not this many times more in another. */
const CLEARLY = 5

type Priced = Pick<Move, 'gain' | 'cost'>

const net = ({ gain, cost }: Priced) => gain - cost
const atBest = ({ gain, cost }: Priced) => (gain > 0 ? gain * OPTIMISM : gain / OPTIMISM) - cost

/** A neighbouring Structure, and how much it might lower the score. */
export interface Neighbour {
  readonly structure: Structure
  readonly promise: number
}

const likeliest = <Item extends Priced>(moves: readonly Item[]) =>
  moves
    .filter((move) => atBest(move) > (move.cost === 0 ? -1 : 0))
    .sort((a, b) => atBest(b) - atBest(a))
    .filter((move, place) => place < (net(move) > 0 ? 2 : 1) * LONG_SHOTS)

/**
 * For a variable that every equation has, its removal from all in which it is not clearly needed.
 * Under correlated noise, errors in its coefficients prop one another up, so none can leave alone.
 */
function partings(byUnit: readonly (readonly Move[])[]): Move[][] {
  const drops = byUnit.length > 2 ? byUnit.flatMap((moves) => moves.filter(({ add }) => !add)) : []
  return union(drops.map(({ drop = [] }) => drop))
    .flatMap((variable) => {
      const own = drops.filter(({ drop }) => drop?.[0] === variable)
      const greatest = Math.min(...own.map(({ gain }) => gain))
      return own.length === byUnit.length
        ? [own.filter(({ gain, cost }) => gain > Math.min(CLEARLY * cost, greatest / CLEARLY))]
        : []
    })
    .slice(0, 2 * LONG_SHOTS)
}

/** Dropping the idle variables, then every unit's best edit at once, then the likeliest edits alone. */
export function supportNeighbours(
  search: Search,
  present: Fitted,
  breadth: Partial<Breadth>,
): Neighbour[] {
  const { structure } = present.fit
  const { outsiders } = effortOf(search, structure)
  const { byUnit, sharing } = supportMoves(search, present, {
    outsiders,
    swaps: breadth.outsiders !== 'curves',
    shares: true,
    ...breadth,
  })
  const byNet = (moves: readonly Move[]) =>
    moves.filter((move) => net(move) > 0).sort((a, b) => net(b) - net(a))
  const best = byNet(byUnit.flatMap((moves) => bestBy(moves, net) ?? []))
  const needless = byNet(byUnit.flat().filter(({ add }) => !add))
  const idle = needless.filter(({ gain, cost }) => gain > IDLE * cost)
  const batches = [
    ...partings(byUnit),
    byUnit.length > 2 ? needless : [],
    idle,
    idle.slice(0, idle.length >> 1),
    idle.slice(0, idle.length >> 3),
    best,
    best.slice(0, best.length >> 2),
    byNet(sharing),
  ]
  return [
    ...batches.filter(({ length }) => length > 1),
    ...likeliest([...byUnit.flat(), ...sharing]).map((move) => [move]),
  ].map((moves) => ({
    structure: edited(search.study, structure, moves),
    promise: moves.reduce((total, move) => total + atBest(move), 0),
  }))
}

/** The likeliest of some Proposals. Those of unknown gain are all kept, to be tried last. */
function worthTrying(search: Search, { fit }: Fitted, proposals: readonly Proposal[]): Neighbour[] {
  const priced = proposals.flatMap(({ structure, gain }) =>
    gain === undefined
      ? []
      : {
          structure,
          gain,
          cost: penaltyOf(search, structure, fit.sizes, fit.entropy) - fit.score - fit.objective,
        },
  )
  return [
    ...likeliest(priced).map((each) => ({ structure: each.structure, promise: atBest(each) })),
    ...proposals.flatMap(({ structure, gain }) =>
      gain === undefined ? { structure, promise: 0 } : [],
    ),
  ]
}

/** The ComponentModel's own neighbours, and the other ComponentModels. */
export function formNeighbours(search: Search, present: Fitted): Neighbour[] {
  const { frame, study, models } = search
  const { structure, components } = present.fit
  const own = frame.scoped(
    () =>
      models[structure.model].neighbours?.(frame, structure, components, present.posterior) ?? [],
  )
  const pooling = canShare(search, structure)
    ? [{ structure: { ...structure, isPooled: !structure.isPooled } }]
    : []
  const others = models.flatMap((model, index) =>
    index === structure.model || structure.ranks
      ? []
      : { structure: { ...structure, model: index, form: model.start(study), spread: [] } },
  )
  return worthTrying(search, present, [...own, ...pooling, ...others])
}

/** Everything but the straight lines, from the most promising: whichever explains the most goes first. */
export function richerNeighbours(search: Search, present: Fitted): Neighbour[] {
  const { frame, study } = search
  const { structure } = present.fit
  const isCurve = isEntangled(search, structure) && structure.support.length > MANY_RESPONSES
  const sides = [gateProposals, ...(isCurve ? [] : [spreadProposals])].flatMap((propose) =>
    frame.scoped(() => worthTrying(search, present, propose(search, present))),
  )
  const mayBend = !isCurve && study.parts.some((part) => part === 'bends' || part === 'products')
  const curves = mayBend ? supportNeighbours(search, present, { outsiders: 'curves' }) : []
  return [...formNeighbours(search, present), ...sides, ...curves].sort(
    (a, b) => b.promise - a.promise || 0,
  )
}
