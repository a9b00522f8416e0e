/** Which Families a response may have, and which are a step apart. */

import { createSpec, type Spec } from '@vs/core'
import { mayBeCounts } from '@vs/families'
import type { Response, Study } from '../../data/study'
import type { Subjects } from '../../data/subjects'
import type { Mixture } from '../../model/mixture'

/** A response of no more values, on a grid, is too coarse for a density. */
const FEW_VALUES = 10
/** A heap holds this share of the rows at least, and so many times what the next few values do. */
const HEAP = { share: 0.02, rows: 5, excess: 3, neighbours: 4 }
/** The powers of a response that is cut off below. */
const POWERS = [1, 1 / 2, 1 / 4]
const COUNT_LAWS = ['poisson', 'negative-binomial']

const isHeaped = (sorted: Float64Array): boolean => {
  const runs: number[] = []
  for (let row = 0; row < sorted.length && runs.length <= HEAP.neighbours + 1; row++) {
    if (sorted[row] === sorted[row - 1]) runs[runs.length - 1]++
    else runs.push(1)
  }
  const [heap, ...next] = runs.slice(0, HEAP.neighbours + 1)
  return heap >= Math.max(HEAP.rows, HEAP.share * sorted.length, HEAP.excess * Math.max(...next))
}

/** The interval likelihood for a response with few values or with heaps at its ends, if it has either. */
export function intervalLaw({
  values,
  distinct,
  step,
  scale,
  range: [least, most],
}: Response): Spec | undefined {
  const sorted = values.toSorted()
  const isFew = distinct <= FEW_VALUES && step > 0
  const [isLow, isHigh] = [sorted, sorted.toReversed()].map((each) => isFew || isHeaped(each))
  if (!isLow && !isHigh) return undefined
  const isWhole = values.every(Number.isInteger)
  return createSpec('censored', {
    ...(isLow && { lower: least }),
    ...(isHigh && { upper: most }),
    ...((isFew || isWhole) &&
      step > 0 && { step: isWhole ? Math.round(step * scale) : step * scale }),
  })
}

const isConstantWithin = ({ starts }: Subjects, values: Float64Array) =>
  starts
    .subarray(1)
    .every((end, i) => values.subarray(starts[i], end).every((y) => y === values[starts[i]]))

/** Whether all that is known of a row, or of its subject, is one answer among a few, which can show little of any groups. */
export const isCoarse = ({ responses: [first, ...others], subjects, trials }: Study) =>
  first.distinct <= FEW_VALUES &&
  others.every(({ classOf }) => classOf && classOf.name === first.classOf?.name) &&
  !trials &&
  (!subjects || isConstantWithin(subjects, first.values))

/** The only law that a response of classes or successes can have. */
export function classLaw({ classOf, distinct }: Response, { trials }: Study): Spec | undefined {
  if (classOf) return createSpec('multinomial')
  return trials || distinct === 2 ? createSpec('binomial') : undefined
}

export const mayCount = (response: Response, { offset }: Study) =>
  mayBeCounts(response, offset !== undefined) && response.step * response.scale < 1.5

/** The law of the counts that are not excess zeros. */
export const innerLaw = (law: Spec): Spec =>
  law.name === 'zero-inflated' ? (law.options.family as { $family: Spec }).$family : law

export const isCountLaw = (law: Spec) => COUNT_LAWS.includes(innerLaw(law).name)

const inflated = (law: Spec): Spec => ({
  name: 'zero-inflated',
  options: { family: { $family: law } },
})

export const hasVariance = ({ name, options }: Spec) =>
  name === 'gaussian' || (name === 'censored' && !options.step && !options.power)

/** Whether the η of one law will do as a start for the other. */
export function isSameScale(a: Spec, b: Spec): boolean {
  const [left, right] = [a, b].map(innerLaw)
  if (isCountLaw(a)) return isCountLaw(b)
  return left.name === right.name && left.options.power === right.options.power
}

/** The laws one step away. `isNamed` keeps to the Family that the user asked for. */
export function neighbouringLaws(
  law: Spec,
  { range: [least] }: Response,
  { parts }: Study,
  isNamed: boolean,
): Spec[] {
  const inner = innerLaw(law)
  if (isCountLaw(law)) {
    const other = createSpec(COUNT_LAWS[1 - COUNT_LAWS.indexOf(inner.name)])
    const mayInflate = least === 0 && parts.includes('zeros')
    const zeros = !mayInflate
      ? []
      : [inner, other].map((each) => (law === inner ? inflated(each) : each))
    return isNamed ? zeros.slice(0, 1) : [law === inner ? other : inflated(other), ...zeros]
  }
  if (law.name !== 'censored' || law.options.lower === undefined || !parts.includes('scale'))
    return []
  const { power: present = 1, ...bounds } = law.options
  const near = POWERS.filter((power) => Math.abs(Math.log2(power / Number(present))) === 1)
  return near.map((power) => createSpec('censored', power === 1 ? bounds : { ...bounds, power }))
}

/** A law in a few words. */
export function describeLaw(law: Spec): string {
  if (law.name === 'zero-inflated') return `${describeLaw(innerLaw(law))} with excess zeros`
  const names: Record<string, string> = {
    poisson: 'Poisson',
    gaussian: 'Gaussian',
    'negative-binomial': 'negative binomial',
  }
  if (law.name !== 'censored') return names[law.name] ?? law.name
  const { lower, upper, step } = law.options
  const bounds = [lower, upper].filter((bound) => bound !== undefined)
  return `Gaussian, ${step ? 'rounded and ' : ''}censored at ${bounds.join(' and ')}`
}

/** What a response's equation gives, if that is not its mean. */
export function linkedName(
  { responses, components, classes, trials }: Mixture,
  m: number,
): string | undefined {
  const [name, noise] = [responses[m], components[0].noises?.[m]]
  if (!noise) return undefined
  const { name: family, options } = innerLaw(noise.law)
  if (isCountLaw(noise.law)) return `log mean ${name}`
  if (family === 'multinomial') return `score(${name})`
  if (family === 'binomial')
    return `logit(${trials ? `${name}/${trials}` : `${name}=${classes?.[name]?.[1] ?? 1}`})`
  if (family === 'gaussian') return name
  if (family !== 'censored') return `η(${name})`
  return options.power
    ? `uncut (${name} − ${options.lower})^${options.power}`.replace(' − 0)', ')')
    : `uncut ${name}`
}
