import { inner, range, sum } from '@vs/core/numeric'
import { encodingOf } from '@vs/design'
import type { Sample } from '../data/prepare'
import type { Study } from '../data/study'
import { diffuseOf } from '../data/variables'
import type { Structure } from '../em/component'
import { coefficientCount, dimensionOf, equationWidths } from '../em/dimension'
import { isConstant } from '../em/gate'
import { eStep, rowLogDensities, sharesOf } from '../em/posterior'
import { union } from '../numbers'
import { expand, type Fit } from '../search/fit'
import type { Search } from '../search/size'
import { isDiffuse, predictorsOf } from '../search/structure'
import { likeliest } from './groups'
import type { Variances } from './information'
import { type FittedComponent, FORMAT, type MixtureModel, type Roles } from './mixture'
import { rememberSubjects } from './subjects'
import type { Terms } from './terms'

/** The groups by decreasing weight, and equal ones by their first row. */
export function inOrder(search: Search, fit: Fit): Fit {
  const labels = search.frame.scoped(() =>
    likeliest(sharesOf(search.frame, expand(search, fit).posterior)),
  )
  const rounded = fit.sizes.map((size) => Math.round(size * 1e4))
  const order = range(rounded.length).sort(
    (a, b) => rounded[b] - rounded[a] || labels.indexOf(a) - labels.indexOf(b),
  )
  const take = <Item>(items: readonly Item[]) => order.map((k) => items[k])
  const { ranks } = fit.structure
  return {
    ...fit,
    structure: { ...fit.structure, ranks: ranks && take(ranks) },
    components: take(fit.components),
    gates: take(fit.gates),
    sizes: take(fit.sizes),
    spurious: fit.spurious.map((k) => order.indexOf(k)),
  }
}

/** The Study's index of each response, in the user's order. */
export const responseOrder = ({ study, prepared }: Sample) =>
  prepared.data.responseNames.flatMap((name) =>
    study.responses.flatMap((each, m) => ((each.classOf ?? each).name === name ? m : [])),
  )

/** The share of a group's rows that the estimates of one response's equation use up. */
function spentShare(
  study: Study,
  { structure, sizes, components }: Fit,
  k: number,
  m: number,
): number {
  const { own, common } = equationWidths(study, structure, m)
  // Shrunken coefficients are already integrated out of the variance.
  const shrunken = (components[k].regressions[m].shrunken ?? 0) / 2 / sizes[k]
  const isEven = structure.isPooled || structure.ranks
  return Math.min(
    shrunken +
      (isEven
        ? coefficientCount(study, structure, m) / study.size
        : own / sizes[k] + common / study.size),
    1 - 1 / Math.max(sizes[k], 2),
  )
}

function componentOf(
  search: Search,
  order: readonly number[],
  fit: Fit,
  k: number,
  terms: Terms,
  variances?: Variances,
) {
  const { study, models } = search
  const { structure, components, gates, sizes } = fit
  const each = <Value>(value: (m: number) => Value) => order.map(value)
  const saved = models[structure.model].save(
    study,
    components[k],
    (combination) => terms.rewrite(combination),
    order,
  )
  const unitsOf = (m: number) => saved.units?.[m] ?? { centre: 0, scale: 1 }
  const equations = components[k].regressions.map((regression) => terms.rewrite(regression))
  const spent = equations.map((_, m) => spentShare(study, fit, k, m))
  // Maximum likelihood divides by n where least squares divides by n − p.
  const errors = variances?.equations.map((own, m) =>
    own[k].map((variance) =>
      variance > 0 ? unitsOf(m).scale * Math.sqrt(variance / (1 - spent[m])) : null,
    ),
  )
  const [first, own] = [0, k].map((group) => terms.rewrite(gates[group]))
  const component: FittedComponent = {
    weight: isConstant(gates) ? Math.exp(own[0]) : sizes[k] / sum(sizes),
    ...(structure.ranks && { rank: structure.ranks[k] }),
    intercepts: each((m) => unitsOf(m).centre + unitsOf(m).scale * equations[m][0]),
    // Adding zero turns −0, which JSON cannot hold, into 0.
    coefficients: each((m) => equations[m].slice(1).map((slope) => unitsOf(m).scale * slope + 0)),
    variances: [],
    loadings: [],
    degreesOfFreedom: [],
    ...saved.fields,
    ...(!isConstant(gates) && { logOdds: own.map((value, j) => value - first[j]) }),
    inflation: each((m) => (1 + spent[m]) / (1 - spent[m])),
    ...(errors && {
      standardErrors: {
        intercepts: each((m) => errors[m][0]),
        coefficients: each((m) => errors[m].slice(1)),
      },
    }),
  }
  return { component, scales: saved.scales }
}

function rolesOf(study: Study, structure: Structure): Roles {
  const { support, shared, gate, spread, groups } = structure
  const names = (variables: readonly number[]) =>
    predictorsOf(study, variables).map((j) => study.columns[j].name)
  const used = union(support).filter((variable) => variable !== diffuseOf(study))
  const differing = names(groups > 1 ? used.filter((variable) => !shared.includes(variable)) : [])
  return {
    differing,
    shared: names(used).filter((name) => !differing.includes(name)),
    membership: names(gate),
    spread: names(spread),
    isDiffuse: isDiffuse(study, structure),
  }
}

/** A fit in the user's names and units. */
export function modelOf(
  search: Search,
  sample: Sample,
  fit: Fit,
  terms: Terms,
  variances?: Variances,
): MixtureModel {
  const { study, frame } = search
  const { structure } = fit
  const kind = search.models[structure.model]
  const order = responseOrder(sample)
  const groups = fit.components.map((_, k) => componentOf(search, order, fit, k, terms, variances))
  const [{ scales }] = groups
  const { offset, trials } = sample.prepared.data
  const classes = study.responses.flatMap((each) =>
    each.levels ? [[(each.classOf ?? each).name, each.levels]] : [],
  )
  return {
    ...FORMAT,
    responses: order.map((m) => study.responses[m].name),
    predictors: predictorsOf(study, terms.variables).map((j) => {
      const levels = terms.levelsOf(j)
      return { name: study.columns[j].name, ...(levels && { levels }) }
    }),
    terms: terms.names,
    support: Object.fromEntries(
      order.map((m) => [
        study.responses[m].name,
        predictorsOf(study, structure.support[m]).map((j) => study.columns[j].name),
      ]),
    ),
    roles: rolesOf(study, structure),
    ...(scales?.some(Boolean) && { scales }),
    ...(kind.spec.name !== 'gaussian' && { component: kind.spec }),
    ...(classes.length > 0 && { classes: Object.fromEntries(classes) }),
    ...(offset && { offset: offset.name }),
    ...(trials && { trials: trials.name }),
    ...rememberSubjects(search, sample, fit),
    components: groups.map(({ component }) => component),
    logLikelihood: study.subjects
      ? frame.scoped(() => eStep(frame, kind, fit).logLikelihood)
      : inner(sample.weights, rowLogDensities(frame, kind, fit)),
    dimension: dimensionOf(study, kind, structure),
    rows: sum(sample.weights),
    encoding: encodingOf(sample.prepared, terms.saved),
  }
}
