// The penguins of the Palmer Archipelago, with their species hidden: do the groups find them?
// Data: Gorman, Williams and Fraser (2014), Palmer Station LTER, CC0, from the vega-datasets package.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { toDataset } from '@vs/core'
import { lassoAuto } from '@vs/mixreg-em'
import { adjustedRandIndex } from '@vs/scenarios'

const file = fileURLToPath(
  new URL('node_modules/vega-datasets/data/penguins.json', import.meta.url),
)
const roles = { response: 'Beak*,Flipper*,Body*', ignore: 'Species,Island' }

// With the command.
const bin = fileURLToPath(new URL('../packages/cli/dist/bin.js', import.meta.url))
console.log(`$ vs cluster penguins.json --response '${roles.response}' --ignore ${roles.ignore}\n`)
const flags = ['--response', roles.response, '--ignore', roles.ignore]
execFileSync(process.execPath, [bin, 'cluster', file, ...flags], { stdio: 'inherit' })

// With the library.
const penguins: Record<string, string | number | null>[] = JSON.parse(readFileSync(file, 'utf8'))
const { groups } = await lassoAuto().select(toDataset(penguins, roles))
const species = penguins.map((penguin) => penguin.Species)
const agreement = adjustedRandIndex(species, groups?.labels ?? [])
console.log(`\nAgreement with the hidden species (adjusted Rand index): ${agreement.toFixed(2)}`)
