// A sparse regression of fuel economy, with its penalty chosen by cross-validation.
import { lasso, predict } from '@vs/lasso-path'
import { cars } from './real-data'

const { selected, model } = await lasso({ rule: 'min' }).select({
  data: cars,
  response: 'Miles_per_Gallon',
})
console.log(`Selected: ${selected.join(', ')}`)

const [usual, lighter] = predict(model, [cars[0], { ...cars[0], Weight_in_lbs: 2500 }]).predictions
  .Miles_per_Gallon
console.log(`At 2,500 lb, the ${cars[0].Name} would gain ${(lighter - usual).toFixed(1)} mpg.`)
