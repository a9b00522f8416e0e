import { createCatalog } from '@vs/core'
import * as mixtures from '@vs/mixreg-em'
import * as criteria from '@vs/slope-heuristic'
import * as thresholding from '@vs/threshold-selectors'

export const catalog = createCatalog([mixtures, thresholding, criteria])
