import { forward } from './forward'
import { hannanQuinn } from './hannan-quinn'
import { inverseGaussian } from './inverse-gaussian'
import { laplace } from './laplace'

export const selectors = { forward }
export const criteria = { hq: hannanQuinn }
export const families = { 'inverse-gaussian': inverseGaussian }
export const components = { laplace }
