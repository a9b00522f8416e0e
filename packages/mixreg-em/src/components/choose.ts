import { checkChoice, InputError } from '@vs/core'
import type { Study } from '../data/study'
import type { ComponentModel } from '../em/component'
import { gaussianComponent } from './gaussian'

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
    throw new InputError(
      'component: ranks, bounds, a named noise and the lasso search are for Gaussian groups only.',
    )
  }
}

/** The kinds of group that compete on a table. The search begins with the first. */
export function componentModels(
  study: Study,
  { component }: ComponentOptions,
  mostGroups: number,
): ComponentModel[] {
  if (typeof component === 'object') return [component]
  const binary = study.responses.find(({ distinct }) => distinct === 2)
  if (binary && mostGroups > 1) {
    throw new InputError(
      `Response "${binary.name}" is binary, so groups would only follow its two values: leave it out, or use it as a predictor.`,
    )
  }
  return [gaussianComponent()]
}

export const components = { gaussian: gaussianComponent }
