import type { Family } from '@vs/core'
import { gaussian, poisson } from '@vs/families'
import type { RefittedChoice } from './by-criterion'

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
  const mean = data.responses[0].values.reduce((a, b) => a + b) / data.rowCount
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
