import type { Candidate, Choice, View } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import type { CrossValidation } from '../choose/cross-validation'
import type { LassoPath } from '../path/result'
import { drawnSteps, isLeastSquares, LAMBDA_AXIS, ruleAt } from './path'

const RANKINGS = [
  ['auc', 'AUC', 'The chance that a row of the second class scores above one of the first.'],
  [
    'concordance',
    'concordance',
    'The chance that, of two rows, the first to fail has the higher risk.',
  ],
  ['accuracy', 'accuracy', 'The share of rows whose likeliest class is their own.'],
] as const

export function crossValidationViews(path: LassoPath, result: CrossValidation): View[] {
  const drawn = drawnSteps(path)
  const { errors, standardErrors, best, sparsest, folds } = result
  const shifted = (sign: number) => drawn.map((k) => errors[k] + sign * standardErrors[k])
  const x = drawn.map((k) => path.steps[k].lambda)
  const rules = [
    ...ruleAt(path.steps[sparsest].lambda, '1se'),
    ...ruleAt(path.steps[best].lambda, 'min'),
  ]
  const shared = { kind: 'plot', section: 'Choice', x: LAMBDA_AXIS, rules } as const
  const rankings = RANKINGS.flatMap(([key, label, caption]): View[] => {
    const y = result[key] && drawn.map((k) => result[key]?.[k] ?? 0)
    return y
      ? [
          {
            ...shared,
            title: `Held-out ${label}`,
            caption,
            y: { label },
            curves: [{ name: label, x, y }],
          },
        ]
      : []
  })
  return [
    {
      ...shared,
      title: `${folds}-fold cross-validation`,
      caption: `The error on rows held out, with one standard error on each side. Its least is ${formatNumber(errors[best])}.`,
      y: { label: isLeastSquares(path) ? 'mean squared error' : 'mean deviance' },
      curves: [
        { name: 'error', x, y: shifted(0), band: { lower: shifted(-1), upper: shifted(1) } },
      ],
    },
    ...rankings,
  ]
}

export function criterionView(candidates: readonly Candidate[], { id, scores }: Choice): View {
  const chosen = candidates.findIndex((each) => each.id === id)
  const least = new Map<number, number>()
  for (const [i, { dimension }] of candidates.entries()) {
    least.set(dimension, Math.min(least.get(dimension) ?? Infinity, scores[i] - scores[chosen]))
  }
  const points = [...least].sort(([a], [b]) => a - b)
  return {
    kind: 'plot',
    section: 'Choice',
    title: 'Criterion',
    caption: 'The best refitted support of each size, against the chosen one. Lower is better.',
    x: { label: 'free parameters' },
    y: { label: 'score above the chosen' },
    curves: [{ name: 'score', x: points.map(([x]) => x), y: points.map(([, y]) => y) }],
    rules: [{ axis: 'x', value: candidates[chosen].dimension, label: 'chosen' }],
  }
}
