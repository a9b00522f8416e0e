import {
  type Context,
  checkNumber,
  checkOptionNames,
  checkpoint,
  deriveSeed,
  runTasks,
  type Spec,
  type Task,
  type Warning,
} from '@vs/core'
import { type Mistakes, type Recovery, scoreSelection, summarizeRecovery } from '@vs/scenarios'
import {
  type CheckedModel,
  checkModel,
  relevantVariables,
  type SequenceModel,
} from '@vs/sequence-model'
import { type Rule, ruleOf } from './rules'
import type { SequenceSelector } from './selectors'
import {
  countParts,
  createSimulator,
  falseSelectionBound,
  isSparse,
  MOST_PARTS,
  type SimulationMethod,
  type Simulator,
} from './simulate'

const DEFAULT_REPLICATES = 1000
const MOST_REPLICATES = 1e6
/** A replicate can take microseconds, so each job runs a share of them. */
const MOST_JOBS = 50

export interface StudyOptions {
  /** By default 1000. */
  readonly replicates?: number
  /** By default the fastest exact method, or `bound` if none would finish. */
  readonly method?: SimulationMethod
}

export interface Study extends Recovery {
  /** Under `bound`, every rate is an upper bound. */
  readonly method: SimulationMethod
  readonly warnings: readonly Warning[]
}

export interface Experiment {
  readonly spec: Spec
  readonly model: CheckedModel
  readonly method: SimulationMethod
}

const simulators = new WeakMap<Experiment, Simulator>()

function simulatorOf(experiment: Experiment): Simulator {
  const { spec, model, method } = experiment
  const simulator = simulators.get(experiment) ?? createSimulator(spec, model, method)
  simulators.set(experiment, simulator)
  return simulator
}

export const replicatesTask: Task<Experiment, number, Mistakes[]> = {
  name: 'sequence-replicates',
  async run(experiment, count, { seed, signal }) {
    const simulate = simulatorOf(experiment)
    const truth = new Set(relevantVariables(experiment.model.signal))
    const outcomes = []
    for (let replicate = 0; replicate < count; replicate++) {
      await checkpoint(signal)
      const found = await simulate(deriveSeed(seed, replicate), signal)
      outcomes.push(scoreSelection(found.keys(), truth))
    }
    return outcomes
  },
}

function chooseMethod(rule: Rule, d: number, replicates: number): SimulationMethod {
  if (rule.kind === 'coefficients' || isSparse(rule)) return 'sparse'
  return replicates * countParts(d, rule) <= MOST_PARTS ? 'supports' : 'bound'
}

/** Adds to the misses among the relevant blocks all that the other blocks can get wrong. */
function toUpperBounds(misses: Recovery, epsilon: number): Study {
  const widen = (rate: number) => Math.min(1, rate + epsilon)
  const message =
    'Blocks of 3 or more are too many to draw among so many variables, so the rates are upper bounds: simulated misses within the relevant blocks, plus a proved bound on false selections.'
  return {
    ...misses,
    errorRate: widen(misses.errorRate),
    errorInterval: [0, widen(misses.errorInterval[1])],
    falseRate: widen(0),
    hamming: misses.hamming + epsilon,
    method: 'bound',
    warnings: [{ code: 'upper-bound', message }],
  }
}

/** How often a sequence Selector recovers the relevant variables of a known function. */
export async function studyRecovery(
  { spec }: SequenceSelector,
  input: SequenceModel,
  options: StudyOptions = {},
  context: Context = {},
): Promise<Study> {
  checkOptionNames('studyRecovery', options, ['replicates', 'method'])
  const { replicates = DEFAULT_REPLICATES } = options
  checkNumber('replicates', replicates, { integer: true, min: 1, max: MOST_REPLICATES })
  const model = checkModel(input)
  const rule = ruleOf(spec, model)
  const { method = chooseMethod(rule, model.d, replicates) } = options
  const experiment = { spec, model, method }
  // Refuses what is too large before any job goes out.
  simulatorOf(experiment)

  const jobs = Math.min(MOST_JOBS, replicates)
  const counts = Array.from({ length: jobs }, (_, job) => Math.floor((replicates + job) / jobs))
  const outcomes = await runTasks(context, replicatesTask, experiment, counts, {
    onDone: (finished) => context.onProgress?.({ fraction: finished / jobs, stage: 'Simulating' }),
  })
  const recovery = summarizeRecovery(outcomes.flat())
  return method === 'bound' && rule.kind === 'blocks'
    ? toUpperBounds(recovery, falseSelectionBound(model.d, rule))
    : { ...recovery, method, warnings: [] }
}
