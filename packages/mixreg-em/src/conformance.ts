/** Named checks that a ComponentModel keeps its contract, for any test runner. */
import { createRandom, type DataInput, datasetOf, type PluginModule } from '@vs/core'
import type { Check } from '@vs/core/conformance'
import { range, sum } from '@vs/core/numeric'
import { sampleOf } from './data/prepare'
import type { ComponentModel } from './em/component'
import { runEm } from './em/loop'
import { eStep, posteriorOf } from './em/posterior'
import { loadModel, predict } from './model/predict'
import { settingsOf } from './options'
import { searchOf } from './search/fit'
import { scatter } from './search/partitions'
import { simplestStructure, withGroups } from './search/structure'
import { lassoMle } from './selectors'

export interface ComponentCheckOptions {
  /** Passed to the factory. */
  readonly options?: object
  /** A table of two groups that the component can describe. By default two crossing lines. */
  readonly input?: () => DataInput
  /** The modules that offer any parts inside the options. */
  readonly modules?: readonly PluginModule[]
}

function crossingLines(): DataInput {
  const random = createRandom(1, 'component-checks')
  const x = range(160).map(() => ({ dose: random.normal(), noise: random.normal() }))
  return {
    x,
    y: x.map(({ dose }, row) => (row % 2 ? 12 + 3 * dose : 10 - 2 * dose) + random.normal() / 2),
  }
}

function demand(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new Error(fault)
}

/** Some EM steps for two groups on every predictor, from a random partition. */
function runFromScratch(model: ComponentModel, input: DataInput) {
  const { study } = sampleOf(input, {}, [], settingsOf('componentChecks', {}).noise)
  const { frame } = searchOf(study, { models: [model] })
  const simplest = withGroups(study, simplestStructure(study, [model]), 2)
  const structure = {
    ...simplest,
    support: simplest.support.map(() => range(study.columns.length)),
  }
  const memberships = frame.matrix(2)
  scatter({ frame, memberships, random: createRandom(1) })
  const objectives: number[] = []
  const stop = {
    iterations: 20,
    tolerance: -1,
    onIteration: (objective: number) => objectives.push(objective),
  }
  const ended = runEm(frame, model, structure, { posterior: posteriorOf(frame, memberships) }, stop)
  demand(
    ended !== undefined && objectives.length > 1,
    'EM stopped at once: the log-likelihood is not finite.',
  )
  return { frame, objectives, ...ended }
}

export function componentChecks(
  factory: (options: never) => ComponentModel,
  { options = {}, input = crossingLines, modules = [] }: ComponentCheckOptions = {},
): Check[] {
  const make = () => factory(options as never)
  const checks: Record<string, [name: string, run: () => unknown]> = {
    ascent: [
      'no EM step lowers the objective',
      () => {
        const { objectives } = runFromScratch(make(), input())
        const step = objectives.findIndex((each, i) => each < objectives[i - 1] - 1e-3)
        demand(
          step < 0,
          `It fell from ${objectives[step - 1]} to ${objectives[step]} at step ${step + 1}.`,
        )
      },
    ],
    'plain-data': [
      'its parameters are plain data, which can travel to a worker',
      () => {
        const { frame, run } = runFromScratch(make(), input())
        const { logLikelihood } = eStep(frame, make(), JSON.parse(JSON.stringify(run)))
        demand(
          logLikelihood === run.logLikelihood,
          `After JSON, ℓ is ${logLikelihood} and not ${run.logLikelihood}.`,
        )
      },
    ],
    score: [
      'its score matches finite differences of its density',
      () => {
        const [model, step] = [make(), 1e-6]
        const { frame, run } = runFromScratch(model, input())
        const { regressions } = run.components[0]
        // Taken over every row, so that the score is far from zero.
        const at = (shift: number) => {
          const coefficients = regressions[0].coefficients.map((each, j) =>
            j === 0 ? each + shift : each,
          )
          const out = frame.vector().fill(0)
          const constant = model.logDensity(
            frame,
            {
              ...run.components[0],
              regressions: regressions.with(0, { ...regressions[0], coefficients }),
            },
            out,
          )
          return sum(out) + constant * out.length
        }
        const { score, precision } = model.residuals(
          frame,
          run.components[0],
          frame.ones,
          'others',
        )(0)
        const [given, found] = [precision * sum(score), (at(step) - at(-step)) / (2 * step)]
        const size = precision * sum(score.map(Math.abs))
        demand(
          Math.abs(given - found) < 0.02 * size,
          `The score is ${given}, and the density's slope ${found}.`,
        )
      },
    ],
    saved: [
      'a saved model gives its rows the memberships that the fit did',
      async () => {
        const component = make()
        const plugins = [
          { components: { [component.spec.name]: () => component }, isFallback: true },
          ...modules,
        ]
        const { model, groups } = await lassoMle({ component, clusters: 2, plain: true }).select(
          input(),
        )
        const { memberships } = predict(
          loadModel(JSON.stringify(model), { plugins }),
          datasetOf(input()),
          { plugins },
        )
        const worst = Math.max(
          ...memberships[0].map((share, row) =>
            Math.abs((share ?? 0) - (groups?.memberships[0][row] ?? 0)),
          ),
        )
        demand(worst < 1e-6, `A membership differs by ${worst}: predict and logDensity disagree.`)
      },
    ],
  }
  return Object.entries(checks).map(([id, [name, run]]) => ({
    id,
    name,
    run: async () => void (await run()),
  }))
}
