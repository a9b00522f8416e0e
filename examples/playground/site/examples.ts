import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { type Dataset, DEFAULT_SEED } from '@vs/core'
import { listNames } from '@vs/core/text'
import { tableCsv } from '@vs/report/csv'
import { simulateMixture, simulateTable } from '@vs/scenarios'
import type { Example } from '../src/example'

const DIGITS = 5

interface ExampleFile {
  readonly example: Example
  readonly content: string
}

function vegaFile(name: string): string {
  const build = dirname(createRequire(import.meta.url).resolve('vega-datasets'))
  return readFileSync(join(build, '../data', name), 'utf8')
}

/** Simulated data as CSV, after a column of the true groups if there are any. */
function simulatedCsv({ responses, predictors, rowCount }: Dataset, labels?: number[]): string {
  const columns = [...responses, ...predictors]
  return tableCsv({
    columns: [...(labels ? ['truth'] : []), ...columns.map(({ name }) => name)],
    rows: Array.from({ length: rowCount }, (_, row) => [
      ...(labels ? [`true group ${'ABCDE'[labels[row] - 1]}`] : []),
      ...columns.map(({ values }) => Number(values[row].toPrecision(DIGITS))),
    ]),
  })
}

function penguins(): ExampleFile {
  return {
    content: vegaFile('penguins.json'),
    example: {
      file: 'penguins.json',
      title: 'Penguins, species hidden',
      teaser:
        'Four measurements and the sex of each bird. Do the species show without their labels?',
      note: 'Species and island are left out, so any groups come from the measurements alone.',
      credit: 'Dr. Kristen Gorman and Palmer Station LTER, CC0, through vega-datasets.',
      job: {
        command: 'cluster',
        response: ['Beak Length (mm)', 'Beak Depth (mm)', 'Flipper Length (mm)', 'Body Mass (g)'],
        listed: ['Species', 'Island'],
      },
    },
  }
}

function hiddenGroups(): ExampleFile {
  const { data, truth } = simulateMixture('opposite', DEFAULT_SEED)
  return {
    content: simulatedCsv(data, truth.labels),
    example: {
      file: 'opposite-slopes.csv',
      title: 'Effects that cancel out',
      teaser: `Two groups with opposite slopes, among ${data.predictors.length} predictors. One regression sees nothing.`,
      note: `Simulated, so the truth is known: ${truth.clusters} groups, and ${listNames(truth.selected)}.`,
      job: { command: 'cluster', response: data.responseNames, listed: ['truth'] },
    },
  }
}

function cars(): ExampleFile {
  // The source gives the model year as a date, which would be set aside.
  const records = JSON.parse(vegaFile('cars.json'), (key, value) =>
    key === 'Year' ? Number.parseInt(value, 10) : value,
  )
  return {
    content: JSON.stringify(records),
    example: {
      file: 'cars.json',
      title: 'Fuel economy of cars',
      teaser: 'Weight, power and engine size all go together. Which of them add anything?',
      note: 'Some cells are missing, and the names of the cars are set aside as identifiers.',
      credit: 'StatLib Datasets Archive, through vega-datasets.',
      job: { command: 'select', response: ['Miles_per_Gallon'] },
    },
  }
}

function needles(): ExampleFile {
  const { data, truth } = simulateTable('ishigami', DEFAULT_SEED)
  return {
    content: simulatedCsv(data),
    example: {
      file: 'needles.csv',
      title: 'Needles in a haystack',
      teaser: `${truth.selected.length} of ${data.predictors.length} predictors matter, through curves and an interaction.`,
      note: `Simulated from Ishigami’s function, so the truth is known: ${listNames(truth.selected)}.`,
      job: { command: 'select', response: data.responseNames },
    },
  }
}

export const createExamples = () => [hiddenGroups(), penguins(), needles(), cars()]
