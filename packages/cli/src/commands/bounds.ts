import type { Query } from '@vs/lower-bounds'
import type { Command } from 'commander'
import { checkOutputs } from '../files'
import { addJsonFlag, addReportFlag, type JsonFlags, type ReportFlags } from '../flags'
import { numberParser } from '../parsers'
import { printResult } from '../print'
import { writeReport } from '../report'
import { paragraphs, textTable } from '../text'

type BoundsFlags = Query & JsonFlags & ReportFlags

async function run({ json, report, ...query }: BoundsFlags): Promise<void> {
  checkOutputs({ '--report': report })
  const { describePlan, planSampleSize, planTables, planViews } = await import('@vs/lower-bounds')

  const started = performance.now()
  const plan = planSampleSize(query)
  const seconds = (performance.now() - started) / 1000

  const { warnings, lowerBound, ...fields } = plan
  const sentences = describePlan(plan)
  if (report !== undefined) {
    const result = { summary: sentences.join(' '), views: planViews(plan), warnings }
    await writeReport(report, { title: 'vs bounds', result, options: plan.query })
  }
  const tables = planTables(plan).map(
    ({ title, columns, rows }) => `${title}:\n${textTable(columns, rows)}`,
  )
  printResult(
    { json },
    {
      json: () => ({
        errorLowerBound: lowerBound?.error ?? null,
        lowerBounds: lowerBound?.bounds,
        ...fields,
      }),
      text: () => paragraphs(sentences.join('\n'), ...tables),
      warnings,
      seconds,
    },
  )
}

const countParser = (flag: string) => numberParser(flag, { integer: true, min: 1 })
const positiveParser = (flag: string) => numberParser(flag, { above: 0 })

/** Adds the flags that describe a class of functions. Those without a default are required. */
export function addClassFlags(
  command: Command,
  defaults?: Record<string, number | string>,
): Command {
  const flags = [
    ['relevant', 'd*, the most variables that matter', countParser],
    ['kappa', 'κ, the least variance that each of them accounts for', positiveParser],
    ['smoothness', 'L, the bound on Σ k⁴θ² along each variable; at least κ', positiveParser],
  ] as const
  for (const [name, meaning, parser] of flags) {
    const [flag, parse] = [`--${name} <x>`, parser(`--${name}`)]
    if (defaults) command.option(flag, `${meaning} (default: ${defaults[name]})`, parse)
    else command.requiredOption(flag, meaning, parse)
  }
  return command
    .option(
      '--sparsity <s>',
      'the bound on d* that the estimators know (default: d*)',
      countParser('--sparsity'),
    )
    .option(
      '--error <p>',
      'the target chance of a wrong selection (default: 0.05)',
      numberParser('--error', { above: 0, below: 1 }),
    )
}

export function register(program: Command): void {
  const command = program
    .command('bounds')
    .description('say how large a sample it takes to find the variables that matter')
    .option(
      '--n <n>',
      'a sample size to judge, divided by the noise variance',
      positiveParser('--n'),
    )
    .requiredOption('--d <count>', 'the number of variables', countParser('--d'))
  addJsonFlag(addReportFlag(addClassFlags(command))).action(run)
}
