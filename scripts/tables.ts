// Real tables for the manual, from the npm package vega-datasets, which credits their sources.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { csvFormat, csvParse } from 'd3-dsv'

type Row = Record<string, string | number | null | undefined>

const folder = join(dirname(fileURLToPath(import.meta.resolve('vega-datasets'))), '../data')

function read(file: string): Row[] {
  const text = readFileSync(join(folder, file), 'utf8')
  return file.endsWith('.json') ? JSON.parse(text) : csvParse(text)
}

/** Keeps the given columns, each under a new name. */
const pick = (rows: Row[], columns: Record<string, string>): Row[] =>
  rows.map((row) =>
    Object.fromEntries(Object.entries(columns).map(([name, source]) => [name, row[source]])),
  )

const penguins = () =>
  pick(read('penguins.json'), {
    species: 'Species',
    island: 'Island',
    beak_length: 'Beak Length (mm)',
    beak_depth: 'Beak Depth (mm)',
    flipper_length: 'Flipper Length (mm)',
    body_mass: 'Body Mass (g)',
    sex: 'Sex',
  }).map((row) => ({ ...row, sex: row.sex === '.' ? null : row.sex?.toString().toLowerCase() }))

const cars = () =>
  pick(read('cars.json'), {
    name: 'Name',
    mpg: 'Miles_per_Gallon',
    cylinders: 'Cylinders',
    displacement: 'Displacement',
    horsepower: 'Horsepower',
    weight: 'Weight_in_lbs',
    acceleration: 'Acceleration',
    year: 'Year',
    origin: 'Origin',
  }).map((row) => ({ ...row, year: String(row.year).slice(0, 4) }))

const movies = () =>
  pick(read('movies.json'), {
    title: 'Title',
    gross: 'Worldwide Gross',
    budget: 'Production Budget',
    minutes: 'Running Time min',
    rating: 'MPAA Rating',
    genre: 'Major Genre',
    source: 'Source',
    critics: 'Rotten Tomatoes Rating',
    imdb: 'IMDB Rating',
    votes: 'IMDB Votes',
  })

const gapminder = () =>
  pick(read('gapminder.json'), {
    country: 'country',
    year: 'year',
    population: 'pop',
    fertility: 'fertility',
    life_expectancy: 'life_expect',
  })

/** One row a day: the hourly temperatures and wind speeds, as two curves. */
function days(): Row[] {
  const byDate = new Map<string, Row[]>()
  for (const row of read('seattle-weather-hourly-normals.csv')) {
    const date = String(row.date).slice(0, 10)
    byDate.set(date, [...(byDate.get(date) ?? []), row])
  }
  const curve = (hours: Row[], name: string, source: string) =>
    Object.fromEntries(hours.map((row, hour) => [`${name}${hour}`, row[source]]))
  return [...byDate]
    .filter(([, hours]) => hours.length === 24)
    .map(([date, hours]) => ({
      date,
      ...curve(hours, 'temp', 'temperature'),
      ...curve(hours, 'wind', 'wind'),
    }))
}

const TABLES: Record<string, () => Row[]> = {
  penguins,
  cars,
  movies,
  gapminder,
  days,
  weather: () => read('seattle-weather.csv'),
  countries: () => read('gapminder-health-income.csv'),
  hurricanes: () => read('population_engineers_hurricanes.csv'),
}

/** Writes each table as a CSV file in a folder, and gives the files' names. */
export function writeTables(target: string): string[] {
  mkdirSync(target, { recursive: true })
  return Object.entries(TABLES).map(([name, rows]) => {
    writeFileSync(join(target, `${name}.csv`), `${csvFormat(rows())}\n`)
    return `${name}.csv`
  })
}
