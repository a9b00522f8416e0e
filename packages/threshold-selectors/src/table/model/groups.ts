import { range } from '@vs/core/numeric'
import type { Product } from '../fit/factors'
import { keyOf, subsets } from '../lists'
import type { Features, Group } from './features'

// Which terms the saved model has. How much each group of them counts is left to its variance.

const USUAL_DEPTH = 6
const USUAL_PAIR_DEPTH = 3
/** The search's function k is followed by k and so many cosines. */
export const SPARE_COSINES = 3
const MOST_SURFACE_TERMS = 300
const LARGEST_SURFACE = 128
const FEWEST_GAPS = 5
/** Among so few columns, the remainder also holds slight curves, and products of the members. */
const FEW_COLUMNS = 30
const FEW_MEMBERS = 8

/** The selected columns, strongest first, and the products of their functions that the search needed. */
export interface Shapes {
  readonly members: readonly number[]
  readonly products: readonly Product[]
  /** So many of the first members may curve even if the search saw no need. */
  readonly curved: number
}

const nonEmpty = (groups: Group[]) => groups.filter(({ features }) => features.length > 0)

const isText = ({ data }: Features, column: number) => data.predictors[column].levels !== undefined

/** How many cosines it takes to follow the given functions of a column. */
const depthFor = (products: readonly Product[], column: number, usual: number) =>
  Math.max(
    usual,
    ...products
      .flat()
      .map((factor) => (factor.column === column ? factor.index + SPARE_COSINES : 0)),
  )

function mainGroups(
  features: Features,
  column: number,
  mayCurve: boolean,
  own: readonly Product[],
): Group[] {
  if (isText(features, column))
    return [{ name: `levels of ${column}`, features: features.plain(column) }]
  const groups = [{ name: 'lines', features: features.plain(column) }]
  const { imputed = [] } = features.data.predictors[column]
  if (imputed.length >= FEWEST_GAPS)
    groups.push({ name: `gaps of ${column}`, features: features.gaps(column) })
  if (!mayCurve && own.length === 0) return groups
  const waves = features.waves(column, depthFor(own, column, USUAL_DEPTH))
  if (waves.length < 2) return groups
  return [
    ...groups,
    { name: `waves of ${column}`, features: waves },
    { name: `bends of ${column}`, features: features.bends(column) },
  ]
}

function interactionGroups(features: Features, products: readonly Product[]): Group[] {
  const columnsOf = (factors: Product) => factors.map(({ column }) => column)
  const sets = new Map(products.map((factors) => [keyOf(columnsOf(factors)), columnsOf(factors)]))
  let room = MOST_SURFACE_TERMS
  return [...sets].flatMap(([key, columns]) => {
    const own = products.filter((factors) => keyOf(columnsOf(factors)) === key)
    const usual = columns.map((j) =>
      columns.length > 2 ? 2 : Math.min(10, depthFor(own, j, USUAL_PAIR_DEPTH)),
    )
    const sizeAt = (depths: number[]) =>
      columns.reduce(
        (size, j, k) => size * (features.data.predictors[j].levels?.length ?? depths[k]),
        1,
      )
    const depths = [usual, usual.map(() => 1)].find(
      (each) => sizeAt(each) <= Math.min(room, LARGEST_SURFACE),
    )
    if (!depths) return []
    room -= sizeAt(depths)
    const hasLine =
      columns.some((j) => !isText(features, j)) && sizeAt(depths.map(() => 1)) <= USUAL_DEPTH
    return [
      { name: `surface of ${key}`, features: features.surface(columns, depths) },
      { name: `product of ${key}`, features: hasLine ? features.productOfLines(columns) : [] },
    ]
  })
}

/** A line and a curve for each member, and a surface for each interaction. */
export function selectedGroups(features: Features, { members, products, curved }: Shapes): Group[] {
  const theirs = products.filter((factors) =>
    factors.every(({ column }) => members.includes(column)),
  )
  const mains = members.flatMap((column, place) => {
    const own = theirs.filter((factors) => factors.length === 1 && factors[0].column === column)
    return mainGroups(features, column, place < curved, own)
  })
  return nonEmpty([
    ...mains,
    ...interactionGroups(
      features,
      theirs.filter(({ length }) => length > 1),
    ),
  ])
}

/** The lines of the other columns come first. */
export function remainderGroups(features: Features, members: readonly number[]): Group[] {
  const others = range(features.data.predictors.length).filter(
    (column) => !members.includes(column),
  )
  const [texts, numbers] = [true, false].map((kind) =>
    others.filter((j) => isText(features, j) === kind),
  )
  const curves = numbers.length <= FEW_COLUMNS ? numbers.map((j) => features.waves(j, 3)) : []
  const numeric = members.filter((j) => !isText(features, j)).slice(0, FEW_MEMBERS)
  const pairs = subsets(numeric, 2).map((pair) => pair.toSorted((a, b) => a - b))
  return [
    { name: 'other lines', features: numbers.flatMap((j) => features.plain(j)) },
    { name: 'other levels', features: texts.flatMap((j) => features.plain(j)) },
    { name: 'other curves', features: curves.filter(({ length }) => length > 1).flat() },
    { name: 'other products', features: pairs.flatMap((pair) => features.surface(pair, [1, 1])) },
  ].filter((group) => group.features.length > 0)
}
