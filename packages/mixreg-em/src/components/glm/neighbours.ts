import type { Spec } from '@vs/core'
import { sum } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import type { Proposal, Structure } from '../../em/component'
import { poolsOf } from '../gaussian/m-step'
import { Group } from './group'
import { isSameScale, neighbouringLaws } from './laws'
import { fitShapes } from './noise'
import { type FamilyOf, type Form, outcomesOf } from './outcome'

/** With η and the memberships held, a simpler law loses more than it will after a refit, and a richer one gains less. */
const REFIT = { loss: 0.2, gain: 2 }

/** Another law for one response, and the subjects' intercepts in or out. */
export function glmNeighbours(
  frame: Frame,
  structure: Structure<Form>,
  { familyOf, isNamed }: { familyOf: FamilyOf; isNamed: boolean },
  groupsOf: (index: number) => Group[],
): Proposal<Form>[] {
  const { study } = frame
  const { form } = structure
  const changes = outcomesOf(study).flatMap((outcome, index) => {
    const [response] = outcome.responses

    function gainOf(law: Spec): number {
      const family = familyOf(law)
      const before = groupsOf(index)
      const after = before.map(({ weights, regressions, noise, observations, intercepts }) => {
        const group = new Group(frame, family, outcome, weights, regressions, {
          ...noise,
          law,
          shape: family.start(observations).shape,
        })
        return Object.assign(group, { intercepts })
      })
      for (const pool of poolsOf(structure))
        fitShapes(
          pool.map((k) => after[k]),
          response,
        )
      const gain = sum(after.map((group, k) => group.expand() - before[k].expand()))
      return gain * (gain < 0 ? REFIT.loss : REFIT.gain)
    }

    return neighbouringLaws(form.laws[index], study.responses[response], study, isNamed).map(
      (law) => ({
        structure: { ...structure, form: { ...form, laws: form.laws.with(index, law) } },
        gain: isSameScale(law, form.laws[index]) ? frame.scoped(() => gainOf(law)) : undefined,
      }),
    )
  })
  if (!study.subjects || !study.parts.includes('intercepts')) return changes
  return [
    ...changes,
    { structure: { ...structure, form: { ...form, hasIntercepts: !form.hasIntercepts } } },
  ]
}
