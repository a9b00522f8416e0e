import { checkChoice, InputError } from '@vs/core'
import type { Study } from '../data/study'
import type { ComponentModel } from '../em/component'
import { gaussianComponent } from './gaussian'
import { type GlmOptions, glmComponent } from './glm'
import { classLaw, intervalLaw, mayCount } from './glm/laws'

const GAUSSIAN_ONLY =
  'ranks, bounds, a named noise and the lasso search are for Gaussian groups only.'

export interface ComponentOptions {
  /** The kind of group. By default it follows from the responses. */
  readonly component?: ComponentModel | 'gaussian'
}

/** @param needsGaussian Whether another option has a meaning for Gaussian groups only. */
export function checkComponent(
  { component = 'gaussian' }: ComponentOptions,
  needsGaussian: boolean,
): void {
  if (typeof component !== 'object' || typeof component?.fit !== 'function')
    checkChoice('component', component as string, ['gaussian'])
  else if (needsGaussian && component.spec?.name !== 'gaussian') {
    throw new InputError(`component: ${GAUSSIAN_ONLY}`)
  }
}

/** With more responses, noise that they share matters more than their being counts or heaped. */
const FEW_RESPONSES = 3

/** What only a Family can describe, if anything. */
function callsForFamily({ responses, offset, trials, parts }: Study, family: unknown) {
  const classes = responses.find(
    ({ levels, distinct }) => levels || (distinct === 2 && parts.includes('families')),
  )
  return (
    (family && 'family') ||
    (offset && 'offset') ||
    (trials && 'trials') ||
    (classes && `Response "${(classes.classOf ?? classes).name}"`)
  )
}

/** The kinds of group that compete on a table. The search begins with the first. */
export function componentModels(
  study: Study,
  {
    component,
    family,
    needsGaussian,
  }: ComponentOptions & Pick<GlmOptions, 'family'> & { readonly needsGaussian?: boolean },
  mostGroups: number,
): ComponentModel[] {
  if (typeof component === 'object') return [component]
  const { responses, parts, offset, subjects } = study
  const isGaussian = family === 'gaussian' && !offset
  const call = !isGaussian && callsForFamily(study, family)
  if (call && needsGaussian) throw new InputError(`${call}: ${GAUSSIAN_ONLY}`)
  if (family && !isGaussian) return [glmComponent({ family })]
  const binary = responses.find(({ distinct }) => distinct === 2)
  if (!call && binary && mostGroups > 1) {
    throw new InputError(
      `Response "${binary.name}" is binary, so Gaussian groups would only follow its two values: use the binomial family.`,
    )
  }
  const isFree = parts.includes('families') && !isGaussian
  const numbers = responses.filter((each) => !classLaw(each, study))
  const isFew = responses.length <= FEW_RESPONSES
  const counts =
    (isFree || offset) &&
    (call || isFew
      ? numbers.some((each) => mayCount(each, study))
      : numbers.every((each) => mayCount(each, study)))
  if (counts && offset) return [glmComponent()]
  const hasIntercepts = subjects && parts.includes('intercepts')
  const isCut = isFree && isFew && numbers.some(intervalLaw)
  return [
    ...(call || isCut || hasIntercepts
      ? [glmComponent(isGaussian ? { family } : { counts: false })]
      : []),
    ...(call || isCut ? [] : [gaussianComponent()]),
    ...(counts ? [glmComponent()] : []),
  ]
}

export const components = { gaussian: gaussianComponent, glm: glmComponent }
