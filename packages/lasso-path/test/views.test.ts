import { entryOrder, lasso } from '@vs/lasso-path'
import { bic } from '@vs/slope-heuristic'
import { expect, test } from 'vitest'
import { familyTable, linearTable } from './helpers'

const viewOf = ({ views }, title) => views.find((view) => view.title === title)

test("a criterion's choice is marked on the path, at a step with the same predictors", async () => {
  const selection = await lasso({ criterion: bic(), wholePath: true }).select(
    linearTable(1, 2000, 4),
  )
  const [{ value, label }] = viewOf(selection, 'Effects along the path').rules
  const { active } = selection.path.steps.find(({ lambda }) => lambda === value)
  expect(label).toBe('chosen')
  expect(active.map((t) => selection.path.terms[t].predictor).toSorted()).toEqual(
    selection.selected.toSorted(),
  )
})

test('on a crowded path the first to enter is drawn, and the chosen are named in order of strength', async () => {
  const selection = await lasso({ maxVariables: 40 }).select(linearTable(1, 70, 400))
  const { selected, path } = selection
  const { curves, caption } = viewOf(selection, 'Effects along the path')
  expect(curves.slice(0, 10).map(({ name }) => name)).toContain(entryOrder(path)[0].name)
  expect(caption).toMatch(/Of \d+ predictors, 30 are drawn/)
  expect(viewOf(selection, 'Effects in the chosen model').labels).toEqual(selected)
  expect(viewOf(selection, 'Coefficients').rows.map(([term]) => term)).toEqual([
    '(intercept)',
    ...selected,
  ])
})

test('a survival model shows its deviance and concordance, and no intercept', async () => {
  const selection = await lasso({ folds: 3, lambdaCount: 10 }).select(familyTable('cox', 1, 150, 4))
  expect(viewOf(selection, '3-fold cross-validation').y.label).toBe('mean deviance')
  expect(viewOf(selection, 'Held-out concordance').curves).toHaveLength(1)
  expect(viewOf(selection, 'Coefficients').rows.map(([term]) => term)).toEqual(selection.selected)
})
