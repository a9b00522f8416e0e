import type { TableView } from '@vs/core'
import { countOf, formatNumber } from '@vs/core/text'
import type { SlopeChoice, SlopeHeuristicOptions } from '@vs/slope-heuristic'
import type { Command } from 'commander'
import { checkOutputs } from '../files'
import { addJsonFlag, addReportFlag, type JsonFlags, type ReportFlags } from '../flags'
import { addFileFlags, type FileFlags, readTableFile } from '../input'
import { choiceParser, numberParser } from '../parsers'
import { printResult } from '../print'
import { writeReport } from '../report'
import { oneLine, paragraphs, type TextCell, textTable } from '../text'

type SlopeFlags = SlopeHeuristicOptions & FileFlags & JsonFlags & ReportFlags

const CONTRAST_DIGITS = 6
const ROWS_HINT =
  'If the contrast is minus a mean log-likelihood, give --rows N and the BIC will choose instead.'

function ddseCells({ rule, ddse: { plateau, fits } }: SlopeChoice): TextCell[] {
  if (!plateau) return [null, null, 'the choice never settles']
  const slopes = plateau.interval.map((slope) => formatNumber(slope)).join(' to ')
  const agreement = `${plateau.length} of ${countOf(fits.length, 'line')} in a row agree, with slopes ${slopes}`
  return [plateau.fit.model, plateau.fit.slope, rule === 'ddse' ? agreement : 'a cross-check']
}

function calibrationsText(choice: SlopeChoice): string {
  const { jump } = choice
  return textTable(
    ['calibration', 'model', 'slope', ''],
    [
      ['slope estimation', ...ddseCells(choice)],
      [
        'dimension jump',
        jump.model,
        jump.kappa,
        `the complexity falls by ${formatNumber(jump.size)}`,
      ],
    ],
  )
}

function rankingView({ ranking }: SlopeChoice): TableView {
  return {
    kind: 'table',
    title: 'The best models',
    caption: 'The criterion is the contrast plus the penalty. Each gap is from the chosen model.',
    columns: ['model', 'complexity', 'contrast', 'gap in the criterion'],
    rows: ranking.map(({ model, complexity, contrast, score }) => [
      model,
      complexity,
      formatNumber(contrast, CONTRAST_DIGITS),
      Math.max(0, score - ranking[0].score),
    ]),
  }
}

function slopeText(choice: SlopeChoice): string {
  const isCalibrated = choice.rule === 'ddse' || choice.rule === 'jump'
  const { columns, rows, caption } = rankingView(choice)
  return paragraphs(
    oneLine(choice.summary),
    isCalibrated && calibrationsText(choice),
    textTable(columns, rows, { align: 'lrrr' }),
    caption,
    choice.rule === 'rough' && ROWS_HINT,
  )
}

async function run(file: string, flags: SlopeFlags): Promise<void> {
  checkOutputs({ '--report': flags.report }, [file])
  const { slopeHeuristic } = await import('@vs/slope-heuristic')
  const table = await readTableFile(file, { ...flags, categorical: ['model'] })
  const { method, rows, factor, regression, plateauShare, maxFits } = flags
  const options = { method, rows, factor, regression, plateauShare, maxFits }

  const started = performance.now()
  const choice = slopeHeuristic(table, options)
  const seconds = (performance.now() - started) / 1000

  if (flags.report !== undefined) {
    const result = { ...choice, views: [rankingView(choice), ...choice.views] }
    await writeReport(flags.report, { title: 'vs slope', result, source: file, options })
  }
  const { views: _, warnings, ...json } = choice
  printResult(flags, { json: () => json, text: () => slopeText(choice), warnings, seconds })
}

export function register(program: Command): void {
  const command = program
    .command('slope')
    .description('choose from a table of fitted models by the slope heuristic')
    .argument('<file>', 'a table with the columns model, pen, complexity and contrast')
    .option(
      '--method <name>',
      'ddse (slope estimation) or jump (dimension jump)',
      choiceParser('--method', ['ddse', 'jump']),
      'ddse',
    )
    .option(
      '--rows <n>',
      'sample size, if the contrast is minus the mean log-likelihood: the BIC then chooses from a table that cannot be calibrated',
      numberParser('--rows', { min: 1 }),
    )
    .option(
      '--factor <x>',
      'ratio of the penalty to the minimal penalty (default: 2)',
      numberParser('--factor', { min: 1 }),
    )
    .option(
      '--regression <name>',
      'how lines are fitted: bisquare (default) or least-squares',
      choiceParser('--regression', ['bisquare', 'least-squares']),
    )
    .option(
      '--plateau-share <x>',
      'share of the lines that must agree in a row (default: 0.15)',
      numberParser('--plateau-share', { above: 0, max: 1 }),
    )
    .option(
      '--max-fits <n>',
      'the most lines to fit (default: all, up to 2,000 sizes of model)',
      numberParser('--max-fits', { integer: true, min: 10 }),
    )
  addJsonFlag(addReportFlag(addFileFlags(command))).action(run)
}
