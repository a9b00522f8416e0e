import { range } from '@vs/core/numeric'
import { diffuseWidth } from '../data/directions'
import { diffuseOf } from '../data/variables'
import type { Structure } from '../em/component'
import { bestBy, union } from '../numbers'
import { expand, type Fit, type Fitted, fitFrom } from './fit'
import { factorsOf, type Search } from './size'
import { edited, isDiffuse } from './structure'

/** Enough for the ridge to settle. */
const STEPS = 12

/** M-steps on the memberships of a fit, which stay as they are. */
function fitMeans(search: Search, present: Fitted, structure: Structure): Fit | undefined {
  let fit: Fit | undefined
  for (let step = 0; step < (isDiffuse(search.study, structure) ? STEPS : 2); step++) {
    const origin = { ...present, components: fit?.components ?? [] }
    fit = search.frame.scoped(
      () => fitFrom(search, origin, structure, { iterations: 1, tolerance: 0 })?.fit,
    )
  }
  return fit
}

/**
 * The joint density of correlated responses is ruled by their smallest directions, and can be best
 * with means that forecast poorly. So the diffuse effect has a second hearing, with each response
 * taken alone. If it pays there as it would have to for every one of them, this is the fit with it.
 */
export function withBetterMeans(search: Search, fit: Fit): Fit | undefined {
  const { study, frame, models } = search
  const { structure } = fit
  const model = models[structure.model]
  if (
    factorsOf(search, structure) === 0 ||
    diffuseWidth(study) === 0 ||
    !model.canShare ||
    isDiffuse(study, structure)
  )
    return undefined
  const [responses, add] = [range(study.responses.length), [diffuseOf(study)]]
  const apart = { ...structure, spread: [], form: model.start(study) }
  const free = union(structure.support).filter((variable) => !study.forced.includes(variable))
  return frame.scoped(() => {
    const present = expand(search, fit)
    const sparse = fitMeans(search, present, apart)
    const variants = [[], free].flatMap((drop) =>
      (structure.groups > 1 ? [add, []] : [[]]).flatMap(
        (share) =>
          fitMeans(
            search,
            present,
            edited(study, { ...apart, ranks: undefined }, [{ responses, add, drop, share }]),
          ) ?? [],
      ),
    )
    const best = bestBy(variants, ({ score }) => -score)
    if (
      !sparse ||
      !best ||
      best.score > sparse.score - (responses.length * Math.log(study.size)) / 2
    )
      return undefined
    const { support, shared } = best.structure
    return fitFrom(
      search,
      { ...present, components: best.components },
      { ...structure, support, shared, ranks: undefined },
      { iterations: 1, tolerance: 0 },
    )?.fit
  })
}
