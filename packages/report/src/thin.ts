import type { Curve, Series, View } from '@vs/core'
import { formatCount } from '@vs/core/text'
import { maxIndex, minIndex, range, sum } from 'd3-array'
import { everyNth } from './axis'

/** A vertex of a curve takes about a quarter of a point's bytes. */
const VERTICES_PER_POINT = 4
const MOST_CURVES = 200
const MOST_BARS = 60
const MOST_HEAT_MAP_ROWS = 80
const MOST_HEAT_MAP_COLUMNS = 80
const MOST_TABLE_CELLS = 10_000
/** A small group stays visible beside a large one. */
const LEAST_KEPT = 20

/** Evenly spaced indices, and those of the ends and the extremes, so that the axes stay true. */
function keptIndices({ x, y }: Series, share: number): number[] {
  const extremes = [0, x.length - 1, minIndex(x), maxIndex(x), minIndex(y), maxIndex(y)]
  const spaced = everyNth(range(x.length), Math.max(LEAST_KEPT, share * x.length))
  return [...new Set([...spaced, ...extremes])].filter((index) => index >= 0).sort((a, b) => a - b)
}

const countMarks = (list: readonly Series[] = []) => sum(list, ({ x }) => x.length)

function thinSeries(list: readonly Curve[], most: number): readonly Curve[] {
  const share = most / countMarks(list)
  if (share >= 1) return list
  return list.map((series) => {
    const kept = keptIndices(series, share)
    const take = (values: readonly number[]) => kept.map((index) => values[index])
    const band = series.band && { lower: take(series.band.lower), upper: take(series.band.upper) }
    return { ...series, x: take(series.x), y: take(series.y), band }
  })
}

/** The sentence that owns up to a cut, if there was one. */
function shownOf(shown: number, total: number, things: string): string {
  const [part, whole] = [shown, total].map(formatCount)
  return shown < total ? `Showing ${part} of ${whole} ${things}.` : ''
}

/** Cuts a view down to what an eye and a small file can take. Its caption says what was left out. */
export function thinView(view: View, mostPoints: number): View {
  const notes = [view.caption]
  const first = <Item>(items: readonly Item[], most: number, things: string) => {
    notes.push(shownOf(most, items.length, things))
    return items.slice(0, most)
  }
  const thinned = (): View => {
    switch (view.kind) {
      case 'plot': {
        const curves = first(view.curves ?? [], MOST_CURVES, 'curves')
        const points = thinSeries(view.points ?? [], mostPoints)
        notes.push(shownOf(countMarks(points), countMarks(view.points), 'points'))
        return { ...view, points, curves: thinSeries(curves, mostPoints * VERTICES_PER_POINT) }
      }
      case 'bars':
        return { ...view, labels: first(view.labels, MOST_BARS, 'bars') }
      case 'heatmap': {
        const rows = first(view.rows, MOST_HEAT_MAP_ROWS, 'rows')
        return { ...view, rows, columns: first(view.columns, MOST_HEAT_MAP_COLUMNS, 'columns') }
      }
      case 'table': {
        const most = Math.ceil(MOST_TABLE_CELLS / view.columns.length)
        return { ...view, rows: first(view.rows, most, 'rows') }
      }
      default:
        return view
    }
  }
  return { ...thinned(), caption: notes.filter(Boolean).join(' ') }
}
