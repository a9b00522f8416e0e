// Two public tables, from the vega-datasets package.
import { readFileSync } from 'node:fs'

const read = (file: string) =>
  JSON.parse(
    readFileSync(new URL(`../node_modules/vega-datasets/data/${file}`, import.meta.url), 'utf8'),
  )

interface Car {
  Name: string
  Miles_per_Gallon: number | null
  Cylinders: number
  Displacement: number
  Horsepower: number | null
  Weight_in_lbs: number
  Acceleration: number
  Year: number
  Origin: string
}

/** From the StatLib Datasets Archive. */
export const cars: Car[] = read('cars.json').map((car: { Year: string }) => ({
  ...car,
  Year: Number.parseInt(car.Year, 10),
}))

/** Gorman, Williams and Fraser (2014), Palmer Station LTER, CC0. */
export const penguins: Record<string, string | number | null>[] = read('penguins.json')
