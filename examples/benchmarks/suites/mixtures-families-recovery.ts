// How often the default search is right on counts, classes, cut-off numbers and subjects.
// Arguments: the seeds (20), the sizes (300,5000), and the designs (all).
import { range, sum } from '@vs/core/numeric'
import { lassoAuto } from '@vs/mixreg-em'
import {
  adjustedRandIndex,
  bestTrajectoryLabels,
  FAMILY_DESIGNS,
  type FamilyDesignName,
  simulateFamily,
} from '@vs/scenarios'
import { printTable } from '../harness'

const [seeds = '20', sizes = '300,5000', names = Object.keys(FAMILY_DESIGNS).join()] =
  process.argv.slice(2)

const rows = []
for (const design of names.split(',') as FamilyDesignName[]) {
  for (const units of sizes.split(',').map(Number)) {
    const runs: Record<'groups' | 'exact' | 'agreement' | 'best', number>[] = []
    for (const seed of range(Number(seeds))) {
      const { data, labels, groups, relevant } = simulateFamily(design, units, 100 + seed)
      const found = await lassoAuto().select(data)
      const isRight = found.model.components.length === groups
      runs.push({
        groups: Number(isRight),
        exact: Number(isRight && found.selected.join() === relevant.join()),
        agreement: adjustedRandIndex(found.groups?.labels ?? [], labels),
        best: design === 'trajectories' ? adjustedRandIndex(bestTrajectoryLabels(data), labels) : 0,
      })
    }
    const mean = (key: keyof (typeof runs)[number]) =>
      sum(runs.map((run) => run[key])) / runs.length
    rows.push({
      design,
      units,
      'K right': mean('groups'),
      'and predictors': mean('exact'),
      ARI: mean('agreement'),
      "the truth's ARI": mean('best') || undefined,
    })
  }
}
printTable(`Default options, ${seeds} seeds`, rows)
