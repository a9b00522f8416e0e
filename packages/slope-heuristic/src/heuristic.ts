import {
  checkChoice,
  checkNumber,
  checkOptionNames,
  type TableInput,
  toTable,
  type View,
  type Warning,
} from '@vs/core'
import { formatNumber } from '@vs/core/text'
import {
  CALIBRATION_OPTIONS,
  type Calibration,
  type CalibrationOptions,
  calibrate,
  checkSettings,
  METHODS,
  type Method,
} from './calibration'
import { bicPenalty } from './candidates'
import type { JumpEstimate } from './dimension-jump'
import { doubts } from './doubts'
import { readModels } from './model-table'
import { bestOfEachShape, FEWEST_SHAPES, type ModelRow } from './models'
import type { SlopeEstimate } from './slope-estimation'
import { calibrationViews, verdictsView } from './views'

const RANKED = 5
const LABELS = { pen: 'penalty shape', fit: '−contrast' }
/** How far pen·n may be from the complexity, relatively, in a table printed to a few digits. */
const PRINTING_ERROR = 1e-3

export interface SlopeHeuristicOptions extends CalibrationOptions {
  /** `ddse`, slope estimation (the default), or `jump`, the dimension jump. */
  readonly method?: Method
  /** n, if the contrast is minus the mean log-likelihood. The BIC then stands in where needed. */
  readonly rows?: number
}

export interface SlopeChoice {
  readonly model: string
  /** What chose: the method, or for a table that it cannot calibrate, `bic` or `rough`. */
  readonly rule: Method | 'bic' | 'rough'
  /** κ, the constant of the minimal penalty; null if the BIC chose. */
  readonly slope: number | null
  /** The chosen model and the runners-up, with contrast + penalty as their score. */
  readonly ranking: readonly (ModelRow & { readonly score: number })[]
  /** Under `jump` it is a cross-check, and holds only the fits that settle its choice. */
  readonly ddse: SlopeEstimate
  readonly jump: JumpEstimate
  readonly summary: string
  readonly warnings: readonly Warning[]
  readonly views: readonly View[]
}

const RULE_NAMES = {
  ddse: 'Slope estimation',
  jump: 'The dimension jump',
  bic: 'The BIC',
  rough:
    'These models cannot be calibrated, so there is no reliable choice. A rough slope, through the larger half of them,',
}

const bicScore = (rows: number) => (model: ModelRow) =>
  model.contrast + bicPenalty({ dimension: model.complexity }, { rows }) / rows

/** The few models of least score, best first. `first` wins a tie. */
function leaders(sorted: readonly ModelRow[], score: (row: ModelRow) => number, first?: ModelRow) {
  const rank = (row: ModelRow) => (row === first ? -Infinity : score(row))
  let best: ModelRow[] = []
  for (const row of sorted) {
    if (best.length === RANKED && rank(row) >= rank(best[RANKED - 1])) continue
    best = [...best, row].sort((a, b) => rank(a) - rank(b)).slice(0, RANKED)
  }
  return best
}

/** The n of a table whose shapes are D/n. */
function impliedRows(sorted: readonly ModelRow[]): number | undefined {
  const largest = sorted[sorted.length - 1]
  const rows = Math.round(largest.complexity / largest.pen)
  const fits = ({ pen, complexity }: ModelRow) =>
    Math.abs(pen * rows - complexity) <= PRINTING_ERROR * complexity
  return rows >= FEWEST_SHAPES && sorted.every(fits) ? rows : undefined
}

/** A bias that falls at a steady rate looks linear too. Only the likelihood's scale can tell. */
function steepness({ sorted, slope }: Calibration, givenRows?: number): string | undefined {
  const rows = givenRows ?? impliedRows(sorted)
  if (rows === undefined) return undefined
  const [first, last] = [sorted[0], sorted[sorted.length - 1]]
  const gain = (rows * slope * (last.pen - first.pen)) / (last.complexity - first.complexity)
  if (!(gain > bicPenalty({ dimension: 1 }, { rows }))) return undefined
  const premise = givenRows
    ? ''
    : `if the contrast is minus a mean log-likelihood over ${rows} rows, `
  return `${premise}its larger models still gain ${formatNumber(gain)} a parameter, where chance gives 0.5`
}

function disorder(sorted: readonly ModelRow[]): Warning[] {
  const at = sorted.findIndex((row, i) => i > 0 && row.complexity < sorted[i - 1].complexity)
  if (at < 0) return []
  const message = `The penalty shape should rise with the complexity, but "${sorted[at].model}" has a larger pen and a smaller complexity than "${sorted[at - 1].model}".`
  return [{ code: 'shape-not-rising', message }]
}

/** Chooses from any table with the columns model, pen, complexity and contrast, as capushe does. */
export function slopeHeuristic(
  table: TableInput,
  options: SlopeHeuristicOptions = {},
): SlopeChoice {
  checkOptionNames('slopeHeuristic', options, ['method', 'rows', ...CALIBRATION_OPTIONS])
  const method = checkChoice('method', options.method ?? 'ddse', METHODS)
  const settings = checkSettings(options)
  const { rows } = options
  if (rows !== undefined) checkNumber('rows', rows, { min: 1 })
  const { models, warnings } = readModels(toTable(table))
  const sorted = bestOfEachShape(models)

  const calibration = calibrate(sorted, models.length < FEWEST_SHAPES ? 'rough' : method, settings)
  const { ddse, jump, constant } = calibration
  const byBic = rows !== undefined && !calibration.sound
  const score = byBic ? bicScore(rows) : (row: ModelRow) => row.contrast + constant * row.pen
  const ranking = leaders(sorted, score, byBic ? undefined : calibration.chosen)
  const [chosen] = ranking
  const rule = byBic ? 'bic' : calibration.rule
  return {
    model: chosen.model,
    rule,
    slope: byBic ? null : calibration.slope,
    ranking: ranking.map((row) => ({ ...row, score: score(row) })),
    ddse,
    jump,
    summary: `${RULE_NAMES[rule]} chooses ${chosen.model}, of complexity ${formatNumber(chosen.complexity)}.`,
    warnings: [
      ...warnings,
      ...disorder(sorted),
      ...doubts(calibration, steepness(calibration, rows)),
    ],
    views: [
      ...calibrationViews(calibration, LABELS, byBic ? chosen : undefined),
      ...(rule === method ? [verdictsView(calibration)] : []),
    ],
  }
}
