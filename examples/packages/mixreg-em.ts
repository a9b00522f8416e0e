// Hide the penguins' species, look for groups, and then see whether they are the species.
import { lassoAuto } from '@vs/mixreg-em'
import { adjustedRandIndex } from '@vs/scenarios'
import { penguins } from './real-data'

const { summary, groups } = await lassoAuto().select({
  data: penguins,
  response: ['Beak*', 'Flipper*', 'Body*'],
  ignore: ['Species', 'Island'],
})
console.log(summary)

const species = penguins.map((penguin) => penguin.Species)
const agreement = adjustedRandIndex(species, groups?.labels ?? [])
console.log(`Agreement with the species (adjusted Rand index): ${agreement.toFixed(2)}`)
