// The size of a report, and the time to draw it, from few rows to many.
import { createCatalog, type Dataset } from '@vs/core'
import * as lassoPath from '@vs/lasso-path'
import * as mixtures from '@vs/mixreg-em'
import { groupsCsv, reportHtml } from '@vs/report'
import { mixtureScenarios, simulateMixture, simulateTable, tableScenarios } from '@vs/scenarios'
import * as thresholding from '@vs/threshold-selectors'
import { printTable, race, timed } from '../harness'

const SEED = 101
const catalog = createCatalog([lassoPath, mixtures, thresholding])

const mixture = (rows: number, predictors: number) =>
  simulateMixture({ ...mixtureScenarios.opposite, rows, predictors }, SEED).data
const table = (rows: number, predictors: number) =>
  simulateTable({ ...tableScenarios.ishigami, rows, predictors }, SEED).data

const METHODS: [string, (rows: number, predictors: number) => Dataset, object?][] = [
  ['lasso-auto', mixture, { clusters: 2 }],
  ['blocks', table],
  ['lasso', table],
]
const SIZES = [
  [300, 10],
  [300, 4000],
  [100_000, 10],
]

const results = []
for (const [method, simulate, options] of METHODS) {
  for (const [rows, predictors] of SIZES) {
    const data = simulate(rows, predictors)
    const result = await catalog.selector(method, options).select(data)
    const { groups } = result
    const { html, csv } = await race({
      html: timed(() => reportHtml({ result, data, method })),
      csv: groups && timed(() => groupsCsv(groups)),
    })
    results.push({
      method,
      rows,
      predictors,
      'report (kB)': Buffer.byteLength(html.result) / 1e3,
      'drawing (CPU s)': html.cpu,
      'CSV of groups (CPU s)': csv?.cpu,
    })
  }
}
printTable('Reports', results)
