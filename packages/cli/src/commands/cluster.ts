import type { Dataset, Selection, Table } from '@vs/core'
import { findColumn } from '@vs/core/columns'
import type { Comparison, NoiseName } from '@vs/mixreg-em'
import type { Command } from 'commander'
import { addSelectorFlags, type SelectorFlags } from '../flags'
import { addTableFlags, type TableFlags } from '../input'
import { choiceParser, collect, rangeParser } from '../parsers'
import { writeGroups } from '../report'
import { runSelector } from '../run-selector'
import { clusterText, mixtureOf } from './cluster-summary'

interface ClusterFlags extends SelectorFlags, TableFlags {
  readonly clusters?: [number, number]
  readonly procedure: 'auto' | 'mle' | 'rank'
  readonly method?: string
  readonly component?: string
  readonly family?: string
  readonly curve?: string[]
  readonly wavelet?: string
  readonly compare?: string[]
  readonly plain?: boolean
  readonly without?: string[]
  readonly search?: 'full' | 'lasso'
  readonly noise?: NoiseName
  readonly force?: string[]
  readonly membership?: string[]
  readonly intercept: boolean
  readonly labels?: string
}

type Compared = Selection & { readonly comparisons?: readonly Comparison[] }

async function withComparisons(
  selection: Selection,
  table: Table,
  data: Dataset,
  columns: readonly string[],
): Promise<Compared> {
  const { groups, views = [] } = selection
  if (!groups) return selection
  const { compareGroups, comparisonView } = await import('@vs/mixreg-em')
  const found = mixtureOf(selection)?.subject
  const subject = data.subject ?? (found === undefined ? undefined : findColumn(table, found))
  const comparisons = compareGroups(groups, table, {
    columns,
    subject,
    weights: data.weights,
    weightKind: data.weightKind,
  })
  return { ...selection, comparisons, views: views.toSpliced(1, 0, comparisonView(comparisons)) }
}

function clusterJson(selection: Compared): object {
  const { selected, evidence, summary, groups, candidates, choice, comparisons } = selection
  const { format, version, encoding, projected, blend, ...model } = mixtureOf(selection) ?? {}
  return {
    clusters: groups?.memberships.length ?? 1,
    selected,
    summary,
    ...model,
    evidence,
    ...groups,
    comparisons,
    chosen: choice?.id,
    criterion: choice?.diagnostics,
    candidates: candidates?.map((candidate, index) => ({
      ...candidate,
      score: choice?.scores[index],
    })),
  }
}

function run(file: string, flags: ClusterFlags): Promise<void> {
  const { clusters, search, noise, force, membership, labels, component, plain, without } = flags
  const { compare } = flags
  return runSelector(file, flags, {
    method: flags.method ?? `lasso-${flags.procedure}`,
    title: 'vs cluster',
    options: {
      component,
      family: flags.family,
      curves: flags.curve,
      wavelet: flags.wavelet,
      plain,
      without: without?.flatMap((list) => list.split(',')),
      clusters,
      search,
      noise,
      force,
      membership,
      intercept: flags.intercept && undefined,
    },
    aside: compare && { columns: compare, add: (...parts) => withComparisons(...parts, compare) },
    json: clusterJson,
    text: clusterText,
    ...(flags.method === undefined && { saved: ({ model }) => model }),
    outputs: { '--labels': labels },
    async write({ groups }) {
      if (labels !== undefined && groups) await writeGroups(labels, groups, file, flags)
    },
  })
}

export function register(program: Command): void {
  const command = program
    .command('cluster')
    .description(
      'find hidden groups that follow different regressions, and the variables that matter',
    )
    .argument('<file>', 'a table, or - for standard input')
    .option(
      '--clusters <range>',
      'how many groups, as in 3 or 2..4 (default: from 1 until more stop paying)',
      rangeParser('--clusters'),
    )
    .option(
      '--procedure <name>',
      'mle: each response has its own predictors; rank: shared predictors, slopes of low rank; auto: mle, or rank if it suits correlated responses better',
      choiceParser('--procedure', ['auto', 'mle', 'rank']),
      'auto',
    )
    .option('--method <name>', "a plugin's procedure, in place of --procedure")
    .option('--component <name>', "a plugin's kind of group")
    .option(
      '--family <name>',
      "gaussian, binomial, multinomial, poisson, negative-binomial or a plugin's (default: as the response and the criterion call for)",
    )
    .option(
      '--curve <columns>',
      "a run of columns that is one curve, as in 'load*'; repeat for another",
      collect,
    )
    .option('--wavelet <name>', 'for curves: haar, db2, db3, db4, sym4 (default), sym6 or sym8')
    .option(
      '--compare <columns>',
      "leave these out of the fit, and give each group's means or shares of them",
      collect,
    )
    .option('--plain', "straight lines on the response's own scale, nothing shared and no gate")
    .option(
      '--without <parts>',
      'switch off any of scale, bends, products, skew, spread, sharing, gate, shrinkage, separation, families, zeros, subjects, intercepts',
      collect,
    )
    .option('--search <name>', "full (default), or lasso for the paper's collection of models")
    .option('--noise <name>', 'auto (default), gaussian, student, correlated or student-correlated')
    .option('--force <columns>', 'predictors that every equation keeps', collect)
    .option(
      '--membership <columns>',
      'predictors on which the chance of each group must depend',
      collect,
    )
    .option('--no-intercept', 'fit regressions through the origin')
    .option('--labels <file>', "write the table as CSV, with each row's group and memberships")
  addSelectorFlags(addTableFlags(command)).action(run)
}
