// `vs cluster` on the real tables of the --data folder.
import { join } from 'node:path'
import { type Dataset, takeRows, toDataset } from '@vs/core'
import { findColumn } from '@vs/core/columns'
import { readTableFile } from '@vs/io/node'
import { lassoAuto, type NoiseName, predict } from '@vs/mixreg-em'
import { Matrix, solve } from 'ml-matrix'
import { command, dataFolder, printTable } from '../harness'

const LOADS = { response: 'load*', predictors: 'prev*' }
const TABLES: Record<string, Record<string, string>> = {
  tecator: { response: 'fat', predictors: 'a*' },
  riboflavin: { response: 'y' },
  yeast: { response: 'alpha*' },
  electricity_england_wales: LOADS,
  electricity_victoria: LOADS,
}
/** Every so many days is held out, which takes each weekday in turn. */
const HOLD_OUT = 5
const RIDGES = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1]

const matrixOf = (columns: Dataset['predictors']) =>
  new Matrix(columns.map(({ values }) => Array.from(values))).transpose()

function split(data: Dataset): [Dataset, Dataset] {
  const rows = Array.from({ length: data.rowCount }, (_, row) => row)
  const part = (isHeld: boolean) =>
    takeRows(
      data,
      rows.filter((row) => (row % HOLD_OUT === HOLD_OUT - 1) === isHeld),
    )
  return [part(false), part(true)]
}

const rmse = (predicted: Matrix, test: Dataset) =>
  predicted.sub(matrixOf(test.responses)).norm() / Math.sqrt(predicted.size)

function ridgeError(train: Dataset, test: Dataset, share: number): number {
  const [x, y] = [matrixOf(train.predictors), matrixOf(train.responses)]
  const [xMeans, yMeans] = [x.mean('column'), y.mean('column')]
  const gram = x.subRowVector(xMeans).transpose().mmul(x)
  gram.add(Matrix.eye(gram.rows, gram.rows, (share * gram.trace()) / gram.rows))
  const slopes = solve(gram, x.transpose().mmul(y.subRowVector(yMeans)))
  return rmse(
    matrixOf(test.predictors).subRowVector(xMeans).mmul(slopes).addRowVector(yMeans),
    test,
  )
}

/** The ridge's penalty is chosen on a split of the training rows. */
function tunedRidgeError(train: Dataset, test: Dataset): number {
  const errors = RIDGES.map((share) => ridgeError(...split(train), share))
  return ridgeError(train, test, RIDGES[errors.indexOf(Math.min(...errors))])
}

async function mixtureError(train: Dataset, test: Dataset, noise?: NoiseName): Promise<number> {
  const { predictions } = predict((await lassoAuto({ noise }).select(train)).model, test)
  return rmse(
    new Matrix(test.responseNames.map((name) => predictions[name].map(Number))).transpose(),
    test,
  )
}

interface Answer {
  readonly clusters: number
  readonly selected: string[]
  readonly noise: string
  readonly labels: number[]
}

async function report(folder: string): Promise<void> {
  const [rows, forecasts, weeks] = [[], [], []] as Record<string, string | number>[][]
  for (const [table, roles] of Object.entries(TABLES)) {
    const file = join(folder, `${table}.csv`)
    const flags = Object.entries(roles).flatMap(([role, columns]) => [`--${role}`, columns])
    const { wall, result } = await command<Answer>('cluster', file, ...flags, '--workers', 1)()
    const { clusters, selected, noise } = result.json
    rows.push({
      table,
      groups: clusters,
      predictors: selected.length,
      noise,
      s: wall,
      MB: result.peakMegabytes,
    })
    if (roles !== LOADS) continue

    const whole = await readTableFile(file, {})
    const [train, test] = split(toDataset(whole, LOADS))
    forecasts.push({
      table,
      default: await mixtureError(train, test),
      '--noise gaussian': await mixtureError(train, test, 'gaussian'),
      ridge: tunedRidgeError(train, test),
    })
    // The default keeps one group on these tables, so the days are read from two forced ones.
    const { labels } = (
      await command<Answer>('cluster', file, ...flags, '--clusters', 2, '--noise', 'gaussian')()
    ).result.json
    const { values = [], levels = [] } = findColumn(whole, 'weekday') ?? {}
    for (let group = 1; group <= 2; group++) {
      const days = (code: number) =>
        labels.filter((label, row) => label === group && values[row] === code).length
      weeks.push({
        table,
        group,
        ...Object.fromEntries(levels.map((day, code) => [day, days(code)])),
      })
    }
  }
  printTable('Real tables, whole command on one thread', rows)
  printTable("Root mean square error on held-out days, from the previous day's load", forecasts)
  printTable('The days in each group under --clusters 2 --noise gaussian', weeks)
}

if (dataFolder) await report(dataFolder)
else console.log('mixtures-real needs --data FOLDER.\n')
