import type { TableView } from '@vs/core'
import { formatCount, formatNumber, percent } from '@vs/core/text'
import { formatLogCount } from '@vs/sequence-model'
import type { Plan, SampleSize } from './planner'

/** From here on, a sample size reads better as a whole number. */
const WHOLE_FROM = 10
const WHOLE_UP_TO = 1e12
/** A smaller chance reads badly as a percentage. */
const TINY_CHANCE = 1e-5

/** Rounds away from the gap, so that what is said of the printed n stays true. */
function formatSize({ n, log10 }: SampleSize, round: (x: number) => number): string {
  const unit = n !== null && n >= WHOLE_FROM && n < WHOLE_UP_TO ? 0 : Math.floor(log10) - 2
  const digits = round(unit === 0 && n !== null ? n : 10 ** (log10 - unit))
  return log10 < 1
    ? formatNumber(digits * 10 ** unit)
    : formatLogCount(Math.log(digits) + unit * Math.LN10)
}

/** A lower bound, which rounding up would overstate. */
function formatFloor(chance: number): string {
  if (chance > 0.999) return '99.9%'
  if (chance < TINY_CHANCE) return 'no bound'
  const unit = 10 ** (Math.floor(Math.log10(chance)) - 2)
  return percent(unit * Math.floor(chance / unit))
}

const formatCeiling = (chance: number): string =>
  chance < TINY_CHANCE ? `< ${formatCeiling(TINY_CHANCE)}` : percent(chance)

function verdictOf({ query, verdict, lowerBound }: Plan): string[] {
  if (!verdict || !lowerBound) return []
  const at = `n = ${query.n}`
  const target = formatNumber(100 * query.error)
  const often =
    lowerBound.error < TINY_CHANCE ? `over ${target}%` : `at least ${formatFloor(lowerBound.error)}`
  const sentences = {
    impossible: `Impossible: at ${at}, every method selects the wrong variables ${often} of the time on some function of this class.`,
    open: `Undecided: no bound rules out ${at}, but no estimator is proved to succeed there.`,
    possible: `Possible: ${at} is enough for every function of this class.`,
  }
  return [sentences[verdict]]
}

/** A Plan in plain sentences, the verdict first. */
export function describePlan(plan: Plan): string[] {
  const { query, necessary, sufficient } = plan
  const goal = `To find up to ${formatCount(query.relevant)} of ${formatLogCount(Math.log(query.d))} variables with at most ${percent(query.error)} error`
  return [
    ...verdictOf(plan),
    necessary
      ? `${goal}, no method can do with less than n = ${formatSize(necessary, Math.floor)}.`
      : `${goal}, no sample size is ruled out.`,
    `From n = ${formatSize(sufficient, Math.ceil)}, ${sufficient.estimator} is proved to succeed.`,
    'Here n is the number of observations divided by the variance of the noise.',
  ]
}

export function planTables({ estimators, lowerBound, query }: Plan): TableView[] {
  const proofs: TableView = {
    kind: 'table',
    title: 'What each estimator is proved to need',
    caption:
      'The level tuning sets its thresholds for your target error. The paper tuning takes those of Comminges (2011), which fix an error of their own.',
    columns: ['estimator', 'tuning', 'from n', 'error at most', 'options'],
    rows: estimators.map((each) => [
      each.estimator,
      each.tuning,
      formatSize(each, Math.ceil),
      formatCeiling(each.errorBound) + (each.errorBound > query.error ? ' (over the target)' : ''),
      Object.entries(each.options)
        .map(
          ([name, value]) =>
            `${name}=${Number.isInteger(value) ? value : Number(value.toPrecision(8))}`,
        )
        .join(' '),
    ]),
  }
  if (!lowerBound) return [proofs]
  const bounds: TableView = {
    kind: 'table',
    title: `Lower bounds at n = ${query.n}`,
    columns: ['family', 'error at least', 'hard functions'],
    rows: lowerBound.bounds.map(({ family, error, description }) => [
      family,
      formatFloor(error),
      description,
    ]),
  }
  return [proofs, bounds]
}
