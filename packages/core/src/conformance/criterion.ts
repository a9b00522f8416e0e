import type { Candidate } from '../contracts/criterion'
import type { BareCriterion } from '../plugins/parts'
import { completeChoice } from '../plugins/results'
import {
  type Check,
  type CheckOptions,
  demand,
  demandCoping,
  demandSerialisable,
  make,
  sharedChecks,
} from './check'
import { type Collection, exampleCollection } from './data'

/** What a change of the response's units might add to every log-likelihood. */
const LIKELIHOOD_SHIFT = 5000

export interface CriterionCheckOptions<Options> extends CheckOptions<Options> {
  /** Makes a fresh copy of a collection with a clear best model. The default has 40 nested ones. */
  readonly input?: () => Collection
}

type Change = (candidates: readonly Candidate[]) => readonly Candidate[]

const shifted: Change = (candidates) =>
  candidates.map((each) => ({ ...each, logLikelihood: each.logLikelihood + LIKELIHOOD_SHIFT }))

const AWKWARD: Record<string, Change> = {
  'no candidate': () => [],
  'one candidate': ([first]) => [first],
  'a log-likelihood that is NaN': (all) => all.with(0, { ...all[0], logLikelihood: Number.NaN }),
  'candidates of one dimension': (all) => all.map((each) => ({ ...each, dimension: 1 })),
  'candidates without their optional fields': (all) =>
    all.map(({ id, logLikelihood, dimension }) => ({ id, logLikelihood, dimension })),
}

/** The checks for the Criterion that `factory` makes. */
export function criterionChecks<Options>(
  factory: (options: Options) => BareCriterion,
  settings: CriterionCheckOptions<Options> = {},
): Check[] {
  const { input = exampleCollection } = settings
  const apply = (criterion: BareCriterion, { candidates, sample }: Collection) =>
    completeChoice(criterion.choose(candidates, sample), candidates, 'It')
  const subject = { ...settings, factory, input, apply }
  const choose = (change: Change = (all) => all) => {
    const { candidates, sample } = input()
    return apply(make(subject), { candidates: change(candidates), sample })
  }
  const demandSameChoice = async (words: string, change: Change) => {
    const [before, after] = [choose().id, choose(change).id]
    demand(before === after, `It chose ${before}, but ${after} ${words}.`)
  }
  return [
    ...sharedChecks(subject),
    {
      id: 'scores',
      name: 'gives its choice the lowest score',
      async run() {
        const { id, scores } = choose()
        const own = scores[input().candidates.findIndex((each) => each.id === id)]
        demand(
          scores.every((score) => score >= own),
          `It chose ${id}, but another candidate has a lower score.`,
        )
      },
    },
    {
      id: 'candidate-order',
      name: 'chooses the same candidate in any order',
      run: () => demandSameChoice('with the candidates reversed', (all) => all.toReversed()),
    },
    {
      id: 'units',
      name: 'chooses the same candidate in any units',
      run: () => demandSameChoice('with a constant added to every log-likelihood', shifted),
    },
    {
      id: 'bad-input',
      name: 'answers an awkward collection with a sound choice or an InputError',
      async run() {
        for (const [what, change] of Object.entries(AWKWARD)) {
          await demandCoping(what, () => demandSerialisable(choose(change)))
        }
      },
    },
  ]
}
