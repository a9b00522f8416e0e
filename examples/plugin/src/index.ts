import { forward } from './forward'
import { hannanQuinn } from './hannan-quinn'

export const selectors = { forward }
export const criteria = { hq: hannanQuinn }
