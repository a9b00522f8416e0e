import type { View } from '@vs/core'
import { meanOf, varianceOf } from '@vs/core/numeric'
import { formatNumber, listNames, percent } from '@vs/core/text'
import type { MethodError, Validation } from './validate'

type Found = Pick<Validation, 'methods' | 'folds' | 'level'>

/** Whether `other` is within two standard errors of `best`, fold by fold. */
function isLevelWith(best: MethodError, other: MethodError): boolean {
  const gaps = other.errors.map((error, fold) => error - best.errors[fold])
  return meanOf(gaps) <= 2 * Math.sqrt(varianceOf(gaps) / (gaps.length - 1))
}

export function describeValidation({ methods, folds }: Found): string {
  const baseline = methods[methods.length - 1]
  const [best, ...rest] = methods.slice(0, -1).sort((a, b) => a.error - b.error)
  const errors = `${formatNumber(best.error)}, against ${formatNumber(baseline.error)} for the ${baseline.name}`
  if (isLevelWith(best, baseline)) {
    return `In ${folds} folds, no method predicts held-out rows clearly better than the ${baseline.name}. The least error is ${errors}.`
  }
  const level = rest.filter((other) => isLevelWith(best, other)).map(({ name }) => name)
  const ties = level.length > 0 ? ` The folds do not tell it apart from ${listNames(level)}.` : ''
  return `In ${folds} folds, ${best.name} ${rest.length > 0 ? 'predicts held-out rows best, with' : 'has'} an error of ${errors}.${ties}`
}

function errorName({ misclassified, concordance }: MethodError): string {
  if (concordance !== undefined) return '1 − concordance'
  return misclassified === undefined
    ? 'root mean square error'
    : "root mean square error of the classes' probabilities"
}

export function validationViews({ methods, level }: Found): View[] {
  const shares = [
    ['misclassified', 'misclassified'],
    ['coverage', `inside ${percent(level)} interval`],
  ] as const
  const shown = shares.filter(([key]) => methods.some((method) => method[key] !== undefined))
  const measure = errorName(methods[0])
  return [
    {
      kind: 'table',
      title: 'Held-out error',
      caption: `The error is ${methods[0].concordance === undefined ? 'the ' : ''}${measure}. "Columns" is how many the predictions read, in the median fold.`,
      columns: [
        'method',
        'error',
        'standard error',
        'columns',
        'selected',
        ...shown.map(([, title]) => title),
      ],
      rows: methods.map((method) => [
        method.name,
        Number(method.error.toPrecision(4)),
        Number(method.standardError.toPrecision(2)),
        method.columns,
        method.selected,
        ...shown.map(([key]) => (method[key] === undefined ? null : percent(method[key]))),
      ]),
    },
    {
      kind: 'plot',
      title: 'Fold by fold',
      caption: 'Every method meets the same folds. A real lead shows in nearly all of them.',
      x: { label: 'fold', levels: methods[0].errors.map((_, fold) => String(fold + 1)) },
      y: { label: measure, include: [0] },
      points: methods.map(({ name, errors }) => ({ name, x: [...errors.keys()], y: errors })),
    },
  ]
}
