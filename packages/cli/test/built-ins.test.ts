import { criterionChecks, selectorChecks } from '@vs/core/conformance'
import * as lassoPath from '@vs/lasso-path'
import * as mixregEm from '@vs/mixreg-em'
import { observe } from '@vs/sequence-model'
import * as slopeHeuristic from '@vs/slope-heuristic'
import * as stability from '@vs/stability'
import * as thresholdSelectors from '@vs/threshold-selectors'
import { describe, expect, test } from 'vitest'
import { ALL_PACKAGES, loadCatalog, packagesOf } from '../src/modules'

const modules = [lassoPath, mixregEm, slopeHeuristic, stability, thresholdSelectors]
const offered = (kind) => modules.flatMap((module) => Object.entries(module[kind] ?? {}))

const onSequences = {
  options: { sparsity: 2 },
  input: () => observe({ d: 8, n: 400, signal: [{ index: [0, 1], value: 1 }] }),
}
const onMixtures = { options: { clusters: [1, 2] } }
const SETTINGS = {
  coefficients: onSequences,
  'staged-coefficients': onSequences,
  'sequence-blocks': onSequences,
  'lasso-mle': onMixtures,
  'lasso-rank': onMixtures,
  stability: { options: { selector: thresholdSelectors.blocks(), subsamples: 4 } },
}

describe.each(offered('selectors'))('the selector %s', (name, factory) => {
  for (const check of selectorChecks(factory, { modules, ...SETTINGS[name] })) {
    test(check.name, check.run)
  }

  test('is among the packages that the command loads for it', async () => {
    const { names } = await loadCatalog({ packages: packagesOf(name) })
    expect(names.selectors).toContain(name)
  })
})

describe.each(offered('criteria'))('the criterion %s', (_, factory) => {
  for (const check of criterionChecks(factory)) test(check.name, check.run)
})

test('these are all the built-ins that the command has', async () => {
  const { names } = await loadCatalog({ packages: ALL_PACKAGES })
  for (const kind of ['selectors', 'criteria']) {
    expect(new Set(names[kind])).toEqual(new Set(offered(kind).map(([name]) => name)))
  }
})
