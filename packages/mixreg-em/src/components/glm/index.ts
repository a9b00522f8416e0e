import { checkOptionNames, createSpec, type Family, InputError, type Spec } from '@vs/core'
import { extremesOf, sum } from '@vs/core/numeric'
import { type FamilyInput, toFamily } from '@vs/families'
import type { Vector } from '@vs/kernels'
import { type Frame, frameOf } from '../../data/frame'
import type { Study } from '../../data/study'
import type { ComponentModel, WorkingResidual } from '../../em/component'
import { createFamilyOf } from './catalog'
import { goOppositeWays, rankAlike } from './crossing'
import { sharedFactorGain } from './dependence'
import { Group } from './group'
import { classLaw, describeLaw, intervalLaw, isCoarse, isCountLaw, mayCount } from './laws'
import { fitGlmGroups, precisionOf } from './m-step'
import { glmNeighbours } from './neighbours'
import { workingWeights } from './newton'
import { type Form, type GlmComponent, outcomesOf } from './outcome'
import { glmPredictive } from './predictive'

export interface GlmOptions {
  /** The Family of every response. By default each gets the one that it calls for. */
  readonly family?: FamilyInput
  /** False takes whole numbers for rounded measurements, and not for counts. */
  readonly counts?: boolean
}

function startingLaws(study: Study, named: Family | undefined, counts: boolean): Spec[] {
  return outcomesOf(study).map(({ responses: [m] }) => {
    const response = study.responses[m]

    const measured = () => intervalLaw(response) ?? createSpec('gaussian')
    if (named) return named.spec
    return (
      classLaw(response, study) ??
      (counts && mayCount(response, study) ? createSpec('poisson') : measured())
    )
  })
}

const shapeLengths = new WeakMap<Family, number>()

/** How many numbers a Family's shape has. */
function shapeLength(study: Study, family: Family, index: number): number {
  const known =
    shapeLengths.get(family) ?? family.start(outcomesOf(study)[index].observations).shape.length
  shapeLengths.set(family, known)
  return known
}

/** Regressions of any Family, in which each subject may have an intercept of its own. */
export function glmComponent(options: GlmOptions = {}): ComponentModel<Form, GlmComponent> {
  checkOptionNames('glm', options, ['family', 'counts'])
  const named = options.family === undefined ? undefined : toFamily(options.family)
  if (named && !named.logDensity)
    throw new InputError(
      `A mixture needs a density for each row, and the ${named.spec.name} family has none.`,
    )
  const familyOf = createFamilyOf(named)

  function groupsOf(frame: Frame, { regressions, noises }: GlmComponent, weights = frame.weights) {
    return outcomesOf(frame.study).map((outcome, index) => ({
      outcome,
      open: () =>
        new Group(
          frame,
          familyOf(noises[index].law),
          outcome,
          weights,
          outcome.responses.map((m) => regressions[m]),
          noises[index],
        ).infer(noises[index]),
    }))
  }

  const residuals =
    (frame: Frame, component: GlmComponent, weights: Vector) =>
    (m: number): WorkingResidual => {
      const [{ outcome, open }] = groupsOf(frame, component, weights).filter((each) =>
        each.outcome.responses.includes(m),
      )
      const [group, place] = [open(), m - outcome.responses[0]]
      const precision = precisionOf(frame, group.family, outcome)
      group.expand()
      const score = frame.vector()
      for (let row = 0; row < score.length; row++)
        score[row] = group.derivatives.score[place * score.length + row] / precision
      return {
        score,
        curvature: workingWeights(group, place, precision),
        precision,
        regression: component.regressions[m],
        absorbed: group.absorbed(),
      }
    }

  return {
    spec: createSpec('glm', options),
    canShare: true,
    start: (study) => ({
      laws: startingLaws(study, named, options.counts ?? true),
      hasIntercepts: study.subjects !== undefined && study.parts.includes('intercepts'),
    }),
    fit: (frame, structure, posterior, previous) =>
      fitGlmGroups(familyOf, frame, structure, posterior, previous),
    logDensity(frame, component, out) {
      for (const { open } of groupsOf(frame, component))
        frame.scoped(() => open().addLogDensity(out))
      return 0
    },
    dimension(study, { groups, isPooled, form }) {
      const counts = outcomesOf(study).map(({ responses }, index) => {
        // One of the classes' intercepts is free to be anything.
        if (responses.length > 1) return -groups * Number(study.intercept)
        return (
          (isPooled ? 1 : groups) *
          (shapeLength(study, familyOf(form.laws[index]), index) + Number(form.hasIntercepts))
        )
      })
      return sum(counts)
    },
    residuals,
    freerNoise(frame, { form }, components, { memberships }) {
      if (form.hasIntercepts || form.laws.filter(isCountLaw).length < 2) return []
      return components.map((component, k) =>
        frame.scoped(() => {
          const counts = groupsOf(frame, component, memberships.column(k))
            .filter((_, index) => isCountLaw(form.laws[index]))
            .map(({ open }) => open())
          return { gain: sharedFactorGain(counts), dimension: 0 }
        }),
      )
    },
    areDistinct(frame, { gate, support, form }, pair) {
      const passes = (test: typeof goOppositeWays, m: number) =>
        frame.scoped(() => {
          const [first, second] = pair.map(({ component, weights }) =>
            residuals(frame, component, weights)(m),
          )
          return test(frame, first, second)
        })
      const hasCuts = form.laws[0].name === 'censored' || frame.study.subjects !== undefined
      if (hasCuts && isCoarse(frame.study) && passes(rankAlike, 0)) return false
      const crosses =
        gate.length === 0 &&
        form.laws.every((law) => law.name !== 'censored' && familyOf(law).isDiscrete) &&
        support.some((_, m) => passes(goOppositeWays, m))
      return crosses || undefined
    },
    neighbours: (frame, structure, components, { memberships }) =>
      glmNeighbours(frame, structure, { familyOf, isNamed: named !== undefined }, (index) =>
        components.map((component, k) =>
          groupsOf(frame, component, memberships.column(k))[index].open(),
        ),
      ),
    describe: ({ form }) =>
      [...new Set(form.laws.map(describeLaw))].join('; ') +
      (form.hasIntercepts ? ', with an intercept for each subject' : ''),
    save(study, component, _, order) {
      const frame = frameOf(study)
      const noises = groupsOf(frame, component).flatMap(({ outcome, open }) => {
        const { noise, intercepts } = frame.scoped(open)
        const own = intercepts && {
          subjectIntercepts: { modes: [...intercepts.modes], variances: [...intercepts.variances] },
        }
        const ceiling = (isCountLaw(noise.law) || noise.law.options.power !== undefined) &&
          study.parts.includes('scale') && {
            ceiling: frame.scoped(
              () =>
                extremesOf(
                  frame.combine(component.regressions[outcome.responses[0]], frame.vector()),
                )[1],
            ),
          }
        return outcome.responses.map(() => ({ ...noise, ...ceiling, ...own }))
      })
      return { fields: { noises: order.map((m) => noises[m]) } }
    },
    predict: (component, etas, rows, model) =>
      glmPredictive(familyOf, component, etas, rows, model),
  }
}
