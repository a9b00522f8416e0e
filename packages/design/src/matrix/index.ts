export { boundNorm, centreAndWeight, denseDesign } from './dense'
export type { Design, Scanner, Subset, Weighting } from './design'
export { type SparseLayout, sparseDesign } from './sparse'
