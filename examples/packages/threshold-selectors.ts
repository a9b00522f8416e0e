// Which columns does fuel economy depend on, through lines, curves or interactions?
import { blocks } from '@vs/threshold-selectors'
import { cars } from './real-data'

const { summary, evidence } = await blocks({ alpha: 0.05 }).select({
  data: cars,
  response: 'Miles_per_Gallon',
})
console.log(summary)
for (const { name, detail } of evidence) console.log(`  ${name}: ${detail}`)
