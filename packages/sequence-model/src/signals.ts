import { checkChoice, checkNumber, InputError } from '@vs/core'
import { countBall } from './counts'
import { checkRatio, type FunctionClass } from './function-class'
import { indexSet } from './index-sets'
import type { Coefficient } from './multi-index'

const MOST_COEFFICIENTS = 1e5
const MOST_RELEVANT = 1e4

const firstVariables = (count: number) => Array.from({ length: count }, (_, i) => i + 1)

/** Equal coefficients on a ball, grown for as long as the function stays smooth enough. */
function spread(functionClass: FunctionClass): Coefficient[] {
  const { relevant, kappa } = functionClass
  const ratio = checkRatio(functionClass)
  const isSmooth = (budget: number) => {
    const { all, block, totalCost } = countBall(relevant, budget)
    if (all <= MOST_COEFFICIENTS) return Number(totalCost) <= ratio * relevant * Number(block)
    throw new InputError(
      `The spread signal would have over ${MOST_COEFFICIENTS} coefficients. Lower relevant or smoothness.`,
    )
  }
  let budget = 1
  for (let next = 2; isSmooth(next); next = Math.ceil(next * 1.05)) budget = next
  const value = Math.sqrt(kappa / Number(countBall(relevant, budget).block))
  return [...indexSet(relevant, relevant, budget)].slice(1).map((index) => ({ index, value }))
}

const shapes = {
  /** One wave for each variable. */
  additive: ({ relevant, kappa }: FunctionClass): Coefficient[] =>
    firstVariables(relevant).map((variable) => ({
      index: { variables: [variable], frequencies: [1] },
      value: Math.sqrt(kappa),
    })),
  /** One wave in all the variables, which no smaller set of them shows. */
  interaction: ({ relevant, kappa }: FunctionClass): Coefficient[] => {
    const variables = firstVariables(relevant)
    const index = { variables, frequencies: variables.map(() => 1) }
    return [{ index, value: Math.sqrt(kappa) }]
  },
  spread,
}

export type SignalShape = keyof typeof shapes
export const signalShapes = Object.keys(shapes) as SignalShape[]

/** A member of the class on the variables 1, …, d*, each of which has exactly the energy κ. */
export function exampleSignal(shape: SignalShape, functionClass: FunctionClass): Coefficient[] {
  checkRatio(functionClass)
  checkNumber('relevant', functionClass.relevant, { integer: true, min: 1, max: MOST_RELEVANT })
  return shapes[checkChoice('shape', shape, signalShapes)](functionClass)
}
