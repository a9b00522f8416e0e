// Days as curves: which kinds of day does Seattle have, and at what hours does the wind tell of the warmth?
// Data: NOAA's hourly climate normals (public domain), from the vega-datasets package.
import { readFileSync } from 'node:fs'
import { compareGroups, lassoAuto } from '@vs/mixreg-em'

const file = new URL(
  'node_modules/vega-datasets/data/seattle-weather-hourly-normals.csv',
  import.meta.url,
)
const [header, ...lines] = readFileSync(file, 'utf8').trim().split('\n')
const names = header.split(',')

// One record for each day, with a column for each hour.
const byDate = new Map<string, Record<string, number>>()
for (const cells of lines.map((line) => line.split(','))) {
  const [date, time] = cells[0].split('T')
  const day = byDate.get(date) ?? {}
  const hour = Number(time.slice(0, 2))
  day[`temp${hour}`] = Number(cells[names.indexOf('temperature')])
  day[`wind${hour}`] = Number(cells[names.indexOf('wind')])
  byDate.set(date, day)
}
const days = [...byDate].filter(([, day]) => Object.keys(day).length === 48)

const selector = lassoAuto({ curves: ['temp*', 'wind*'], clusters: 3 })
const { summary, model, groups } = await selector.select({
  data: days.map(([, day]) => day),
  response: 'temp*',
})
console.log(summary)

for (const [k, mean] of (model.curves?.[0].means ?? []).entries()) {
  const warmest = Math.max(...mean)
  console.log(
    `Group ${k + 1} is warmest at ${mean.indexOf(warmest)}:00, at ${warmest.toFixed(1)} °C.`,
  )
}

// The fit never saw the dates.
const [, months] = groups
  ? compareGroups(groups, { date: days.map(([date]) => new Date(date)) })
  : []
for (const { level, means } of months.estimates) {
  console.log(
    level,
    means.map((share) => `${Math.round(100 * (share ?? 0))}%`.padStart(5)).join(''),
  )
}
