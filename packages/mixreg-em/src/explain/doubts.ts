import type { Warning } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import { type Study, termAt } from '../data/study'
import { zeros } from '../numbers'
import type { Fit } from '../search/fit'
import { leastGroupSize, SMALL_GROUP } from '../search/soundness'
import { regressorCounts } from '../search/structure'
import { type Difference, differencesOf } from './differences'
import type { Information } from './information'
import type { Rival } from './rivals'

/** The share of a group's rows that hold one value if it is a point mass. */
const NEARLY_ALL = 0.95
/** Levels tell the groups apart if they leave this share of the errors of a guess without them. */
const ERRORS_LEFT = 0.4
/** Outliers in this share of the rows may be a group that equations of so many terms rule out. */
const MANY_OUTLIERS = 0.02
const LONG_EQUATION = 12

/** A group that is one value of a response: a point mass, which no regression describes. */
function pointMasses({ responses }: Study, { components }: Fit, labels: Int32Array): Warning[] {
  return components.flatMap(({ variances }, k) =>
    responses.flatMap(({ name, values, leastVariance }, m) => {
      if (variances[m] > leastVariance) return []
      const own = values.filter((_, row) => labels[row] === k).sort()
      const middle = own[own.length >> 1]
      const count = own.filter((value) => value === middle).length
      const message = `Group ${k + 1} is just the ${count} rows where ${name} = ${formatNumber(middle ?? 0, 6)}: ${name} may be censored or inflated there, which also distorts the other groups' slopes.`
      return count > NEARLY_ALL * own.length ? { code: 'point-mass', message } : []
    }),
  )
}

/** A categorical predictor whose levels are the groups: they are then not hidden. */
function observedGroups(study: Study, groups: number, labels: Int32Array): Warning[] {
  const errorsOf = (counts: number[]) => sum(counts) - Math.max(...counts)
  const overall = zeros(groups)
  for (const k of labels) overall[k]++
  const found = study.variables.find(({ levels, columns }) => {
    if (!levels || levels.length > 3 * groups) return false
    const { values } = termAt(study, columns[0])
    const counts = levels.map(() => zeros(groups))
    for (const [row, k] of labels.entries()) counts[values[row]][k]++
    return sum(counts.map(errorsOf)) < ERRORS_LEFT * errorsOf(overall)
  })
  return found
    ? [
        {
          code: 'observed-groups',
          message: `The groups largely follow the levels of ${found.name}.`,
        },
      ]
    : []
}

function respects(differences: readonly Difference[]): string {
  const words = (['level', 'spread'] as const).filter((word) =>
    differences.some((each) => each[word]),
  )
  return words.length > 0 ? `differ only in ${words.join(' and ')}` : 'are hard to tell apart'
}

function sharedSlopes(differences: readonly Difference[]): Warning[] {
  const alike = differences.filter(({ slopes }) => !slopes)
  if (alike.length === 0) return []
  if (alike.length === differences.length) {
    const message = `The groups share their slopes and ${respects(alike)}. One regression with skewed or uneven noise would look the same.`
    return [{ code: 'same-slopes', message }]
  }
  const pairs = alike.map(
    (each) => `${each.groups.map((k) => k + 1).join(' and ')} ${respects([each])}`,
  )
  return [{ code: 'some-same-slopes', message: `Groups ${pairs.join('; ')}.` }]
}

const RIVALS = {
  curve: {
    code: 'one-curve',
    message:
      'The groups may be just pieces of one curve: one curved regression fits at least as well.',
  },
  both: {
    code: 'one-curve',
    message:
      'The groups may be just pieces of one curve with uneven spread: one such regression fits at least as well, and a logarithm of the response may straighten it.',
  },
  spread: {
    code: 'uneven-spread',
    message:
      'The groups may differ only in spread: one regression whose spread changes with the predictors fits at least as well.',
  },
}

/** Reasons to doubt that the groups are hidden ones that follow different regressions. */
export function doubtsOf(
  study: Study,
  fit: Fit,
  labels: Int32Array,
  rival: Rival | undefined,
  information?: Information,
): Warning[] {
  const { groups } = fit.structure
  if (groups === 1) return []
  const masses = pointMasses(study, fit, labels)
  if (masses.length > 0) return masses.slice(0, 1)
  const observed = observedGroups(study, groups, labels)
  if (rival === 'curve' || rival === 'both') return [RIVALS[rival], ...observed]
  const differences = information ? differencesOf(fit, information) : []
  const alike = sharedSlopes(
    rival === 'skew' ? differences.map((each) => ({ ...each, slopes: false })) : differences,
  )
  return [...alike, ...(rival === 'spread' ? [RIVALS.spread] : []), ...observed]
}

/** Every group has the same equations, so long ones rule out a small group, however far it lies. */
export function missedGroup(study: Study, { structure }: Fit, outliers: number): Warning[] {
  const counts = regressorCounts(study, structure)
  const terms = Math.max(...counts)
  const areMany = outliers >= Math.max(terms / 2, MANY_OUTLIERS * study.weights.length)
  const isRuledOut = terms >= LONG_EQUATION && outliers < SMALL_GROUP * leastGroupSize(counts)
  const message = `But ${outliers} rows lie far from the fit. They may be a further group, too small for equations of ${terms} terms: try fewer predictors or levels.`
  return areMany && isRuledOut ? [{ code: 'missed-group', message }] : []
}
