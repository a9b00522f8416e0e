import {
  type BareSelector,
  type Criterion,
  checkNumber,
  checkOptionNames,
  checkpoint,
  completeCases,
} from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import { hannanQuinn } from './hannan-quinn'
import { forwardSteps, type Step } from './steps'

export interface ForwardOptions {
  /** The most variables to add. */
  readonly steps?: number
  readonly criterion?: Criterion
}

/** Adds the variable that helps a linear fit most, again and again. A Criterion says where to stop. */
export function forward(options: ForwardOptions = {}): BareSelector {
  checkOptionNames('forward', options, ['steps', 'criterion'])
  const most = checkNumber('steps', options.steps ?? 10, { integer: true, min: 1 })
  const { criterion = hannanQuinn() } = options
  return {
    async select(input, { signal, onProgress }) {
      const { data } = completeCases(input)
      const [rows, predictors] = [data.rowCount, data.predictors.length]
      const steps: Step[] = []
      for (const step of forwardSteps(data)) {
        await checkpoint(signal)
        steps.push(step)
        onProgress?.({ fraction: steps.length / most, stage: `adding ${step.name}` })
        if (steps.length === most) break
      }
      // Up to a constant, the Gaussian log-likelihood is −n/2 · log of the unexplained share.
      const candidates = [1, ...steps.map(({ left }) => left)].map((left, size) => ({
        id: String(size),
        logLikelihood: (-rows / 2) * Math.log(left),
        dimension: size + 2,
        logMultiplicity: logChoose(predictors, size),
      }))
      const choice = criterion.choose(candidates, { rows, predictors, responses: 1 })
      const kept = steps.slice(0, Number(choice.id))
      return {
        selected: kept.map(({ name }) => name),
        evidence: kept.map(({ name, gain }) => ({ name, strength: gain })),
        warnings: [...data.warnings, ...choice.warnings],
        candidates,
        choice,
      }
    },
  }
}
