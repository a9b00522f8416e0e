import { createCatalog } from '@vs/core'
import * as lasso from '@vs/lasso-path'
import * as mixtures from '@vs/mixreg-em'
import * as models from '@vs/models'
import * as criteria from '@vs/slope-heuristic'
import * as thresholding from '@vs/threshold-selectors'

export const plugins = [mixtures, thresholding, lasso, criteria, models]

export const catalog = createCatalog(plugins)
