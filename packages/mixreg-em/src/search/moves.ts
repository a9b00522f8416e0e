import { range, sum } from '@vs/core/numeric'
import { widthOf } from '../data/variables'
import { freeWidth } from '../em/dimension'
import { union } from '../numbers'
import type { Fitted } from './fit'
import {
  type Breadth,
  outsidersOf,
  type Prospect,
  prospectsOf,
  residualsByGroup,
} from './prospects'
import { penaltyOf, type Search } from './size'
import { edited, predictorsOf, unitsOf } from './structure'

/** An edit, what it is predicted to gain, and what it adds to the penalty. */
export interface Move extends Prospect {
  readonly cost: number
}

/** Edits of variables of one kind cost about the same, so each kind is worked out once. */
function costing(search: Search, { fit }: Fitted, used: Map<number, number>) {
  const { study } = search
  const { structure, sizes, entropy } = fit
  const inside = structure.support.map((variables) => predictorsOf(study, variables))
  const costs = new Map<string, number>()
  return (edit: Prospect): Move => {
    const { responses, add = [], drop = [], share = [], unshare = [] } = edit
    const kind = (variable: number) => {
      const known =
        variable < study.columns.length && inside[responses[0]] === structure.support[responses[0]]
          ? ''
          : variable
      return `${widthOf(study, variable)}:${used.get(variable)}:${structure.shared.includes(variable)}:${known}`
    }
    const kinds = (list: readonly number[]) => (list.length === 1 ? kind(list[0]) : list.map(kind))
    const key = `${kinds(add)}/${kinds(drop)}/${kinds(share)}/${kinds(unshare)}`
    const cost =
      costs.get(key) ??
      penaltyOf(search, edited(study, structure, [edit]), sizes, entropy) -
        fit.score -
        fit.objective
    costs.set(key, cost)
    // One equation's loss of a predictor that all have looks dear, but several may lose it together.
    const isParting =
      drop.length > 0 && add.length === 0 && responses.length < (used.get(drop[0]) ?? 0)
    const saving = () =>
      (-Math.log(study.size) / 2) *
      freeWidth(study, drop[0]) *
      (structure.shared.includes(drop[0]) ? 1 : structure.groups)
    return {
      responses,
      add: edit.add,
      drop,
      share,
      unshare,
      gain: edit.gain,
      cost: isParting ? Math.min(cost, saving()) : cost,
    }
  }
}

/** The edits of each unit's equations, and last those of what the groups share, by score and Wald statistics. */
export function supportMoves(
  search: Search,
  present: Fitted,
  breadth: Breadth,
): { byUnit: Move[][]; sharing: Move[] } {
  const { frame } = search
  const { structure } = present.fit
  const { isJoint = structure.ranks !== undefined } = breadth
  const used = new Map(
    union(structure.support).map((variable) => [
      variable,
      structure.support.filter((own) => own.includes(variable)).length,
    ]),
  )
  const withCost = costing(search, present, used)
  const differences = new Map<number, number>()
  const byUnit = frame.scoped(() => {
    const residualsOf = residualsByGroup(search, present, isJoint ? 'earlier' : 'others')
    return unitsOf(structure, isJoint).map((unit) =>
      frame.scoped(() => {
        const only = unit.responses.length === 1 && residualsOf(unit.responses[0])
        const outsiders = outsidersOf(search, present, unit, (m) => only || residualsOf(m), breadth)
        const all = unit.responses.map((m) =>
          frame.scoped(() =>
            prospectsOf(search, present, unit, outsiders, only || residualsOf(m), breadth, used),
          ),
        )
        for (const { variable, gain } of all.flatMap((each) => each.differences))
          differences.set(variable, (differences.get(variable) ?? 0) + gain)
        if (all.length === 1) return all[0].edits.map(withCost)
        return range(all[0].edits.length).map((i) =>
          withCost({ ...all[0].edits[i], gain: sum(all.map(({ edits }) => edits[i].gain)) }),
        )
      }),
    )
  })
  const sharing = [...differences].map(([variable, gain]) =>
    withCost({
      responses: [0],
      [structure.shared.includes(variable) ? 'unshare' : 'share']: [variable],
      gain,
    }),
  )
  return { byUnit, sharing }
}
