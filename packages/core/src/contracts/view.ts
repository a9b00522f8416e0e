/**
 * Plain data that a report can draw without knowing the method. A view is meant for the eye:
 * its maker keeps it to a few thousand marks, whatever the size of the data.
 */
export type View = TableView | PlotView | BarsView | HeatMapView

interface Titled {
  readonly title: string
  /** How to read it, in a sentence or two. */
  readonly caption?: string
  /** Neighbouring views of one section stand side by side under that heading. */
  readonly section?: string
}

export interface Axis {
  readonly label: string
  readonly log?: boolean
  readonly reverse?: boolean
  /** Values that the axis must reach whatever the data, such as 0 and 1 for a probability. */
  readonly include?: readonly number[]
  /** For a categorical variable: the names of the positions 0, 1, 2, … */
  readonly levels?: readonly string[]
}

/** Series of the same name share a colour. */
export interface Series {
  readonly name: string
  readonly x: readonly number[]
  readonly y: readonly number[]
}

export interface Curve extends Series {
  /** A step holds each y until the next x. */
  readonly style?: 'solid' | 'dashed' | 'step'
  /** A shaded range about the curve, with one value for each x. */
  readonly band?: { readonly lower: readonly number[]; readonly upper: readonly number[] }
}

/** Counts in bins: `x` holds the bins' edges, and so one value more than `y`. */
export type Histogram = Series

/** A reference line across a plot, at a value of one axis. */
export interface Rule {
  readonly axis: 'x' | 'y'
  readonly value: number
  readonly label?: string
}

export interface TableView extends Titled {
  readonly kind: 'table'
  readonly columns: readonly string[]
  readonly rows: readonly (readonly (string | number | null)[])[]
}

/** Any of curves, scattered points and histograms. */
export interface PlotView extends Titled {
  readonly kind: 'plot'
  readonly x: Axis
  readonly y: Axis
  readonly curves?: readonly Curve[]
  readonly points?: readonly Series[]
  /** Stacked, so they should share their edges. */
  readonly histograms?: readonly Histogram[]
  readonly rules?: readonly Rule[]
  /** Where the data lie along x, as ticks on the lower edge. */
  readonly rug?: readonly number[]
  /** Names the curves at their right ends, the first ones first, and not in the legend. */
  readonly labelCurves?: boolean
}

export interface BarsView extends Titled {
  readonly kind: 'bars'
  readonly axis: Axis
  readonly labels: readonly string[]
  readonly values: readonly number[]
  readonly threshold?: number
}

export interface HeatMapView extends Titled {
  readonly kind: 'heatmap'
  readonly rows: readonly string[]
  readonly columns: readonly string[]
  /** One array for each row; null leaves a cell hatched. */
  readonly values: readonly (readonly (number | null)[])[]
  /** What a hatched cell means, such as "no rows". */
  readonly blank?: string
  /** What the colour measures. */
  readonly label: string
  /** A diverging scale is centred on zero. A sequential one spans the values. */
  readonly scale: 'diverging' | 'sequential'
  /** Values that the scale must reach whatever the data. */
  readonly include?: readonly number[]
  readonly rowLabel?: string
  readonly columnLabel?: string
}
