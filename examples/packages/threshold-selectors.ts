// Which columns does fuel economy depend on, through lines, curves or interactions?
import { toDataset } from '@vs/core'
import { blocks } from '@vs/threshold-selectors'
import { cars } from './real-data'

const data = toDataset(cars, { response: 'Miles_per_Gallon' })
const { summary, evidence } = await blocks({ alpha: 0.05 }).select(data)
console.log(summary)
for (const { name, detail } of evidence) console.log(`  ${name}: ${detail}`)
