// The lasso's commands on a table with ten times the rows, columns, responses, levels or subjects.
import { createRandom, toDataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import { command, printTable, scratchFile, writeCsv } from '../harness'

const USUAL = { rows: 10_000, columns: 30, responses: 2, levels: 50, subjects: 0 }
type Size = typeof USUAL

const WITH_SUBJECTS = { ...USUAL, subjects: 1000 }

const TENFOLD: Record<string, Size> = {
  usual: USUAL,
  rows: { ...USUAL, rows: 100_000 },
  columns: { ...USUAL, columns: 300 },
  responses: { ...USUAL, responses: 20 },
  levels: { ...USUAL, levels: 500 },
  'usual, with subjects': WITH_SUBJECTS,
  subjects: { ...WITH_SUBJECTS, rows: 100_000, subjects: 10_000 },
}

/** Three columns, a text column and the subject all have an effect on each response. */
function simulate({ rows, columns, responses, levels, subjects }: Size) {
  const random = createRandom(20, 'growth')
  const noise = (length: number) => new Float64Array(length).map(random.normal)
  const x = range(columns).map(() => noise(rows))
  const [byLevel, bySubject] = [noise(levels), noise(subjects)]
  const level = range(rows).map(() => random.integer(levels))
  const mean = (row: number) =>
    x[0][row] - x[1][row] + x[2][row] / 2 + byLevel[level[row]] + (bySubject[row % subjects] ?? 0)
  const y = range(responses).map(() => noise(rows).map((error, row) => mean(row) + error))
  const table = Object.fromEntries([
    ...x.map((values, j) => [`x${j + 1}`, values]),
    ...y.map((values, m) => [`y${m + 1}`, values]),
    ['site', level.map((code) => `s${code}`)],
    ...(subjects ? [['who', range(rows).map((row) => `p${row % subjects}`)]] : []),
  ])
  return toDataset(table, { response: 'y*' })
}

const model = scratchFile('model.json')
const results = []
for (const [name, size] of Object.entries(TENFOLD)) {
  const file = writeCsv('growth.csv', simulate(size))
  const table = [
    file,
    '--response',
    'y*',
    '--workers',
    1,
    ...(size.subjects ? ['--subject', 'who'] : []),
  ]
  const jobs = {
    lasso: command('lasso', ...table, '--out', model),
    predict: command('predict', model, file),
    validate: command('validate', ...table, '--method', 'lasso', '--option', 'rule=criterion'),
    stability: command('select', ...table, '--method', 'lasso', '--stability', 10),
  }
  const row: Record<string, string> = { 'ten times the': name }
  for (const [job, run] of Object.entries(jobs)) {
    const { cpu, result } = await run()
    row[job] = `${formatNumber(cpu, 2)}; ${Math.round(result.peakMegabytes)}`
  }
  results.push(row)
}
printTable('Whole command: CPU seconds; peak MB', results)
