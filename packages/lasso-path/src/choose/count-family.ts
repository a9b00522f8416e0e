import type { Family } from '@vs/core'
import { extremesOf, meanOf } from '@vs/core/numeric'
import { gaussian, poisson } from '@vs/families'
import type { LassoModel } from '../path/model'
import type { Problem } from '../path/problem'
import type { RefittedChoice } from './by-criterion'

export const isForCounts = (family?: Family) => family?.isDiscrete === true && !family.isCategorical

/**
 * Nobody asked for the logarithmic link of a Family that was detected, and one far row can make it
 * predict many times any count seen. So the model's mean stops at the greatest of them.
 */
export function withCeiling(model: LassoModel, { data, family }: Problem): LassoModel {
  if (!isForCounts(family) || data.offset || data.trials) return model
  const ceiling = Math.log(extremesOf(data.responses[0].values)[1])
  return { ...model, laws: model.laws.map((law) => ({ ...law, ceiling })) }
}

/** The Criterion's own score of its choice. */
function scoreOf({ candidates = [], choice }: RefittedChoice): number {
  return choice?.scores[candidates.findIndex(({ id }) => id === choice.id)] ?? Infinity
}

/**
 * Whether whole numbers are counts, and whether they vary more than Poisson's, shows only once the
 * predictors are in. So the Families that they might follow compete under the Criterion.
 */
export async function compareCountFamilies(
  first: RefittedChoice,
  chooseWith: (family: Family) => Promise<RefittedChoice>,
): Promise<RefittedChoice> {
  const { family, data } = first.problem
  const [theta = 0] = first.fit.shape ?? []
  const mean = meanOf(data.responses[0].values)
  // A density stands for the chances of whole numbers only if they are not mostly 0.
  const mayBeNormal = !data.offset && mean >= 1
  const rivals = [
    ...(mayBeNormal ? [gaussian()] : []),
    ...(family.fitShape && theta > mean ? [poisson()] : []),
  ]
  let best = first
  for (const rival of rivals) {
    const chosen = await chooseWith(rival)
    if (scoreOf(chosen) < scoreOf(best)) best = chosen
  }
  return best
}
