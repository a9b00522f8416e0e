import { selectorChecks } from '@vs/core/conformance'
import { blocks } from '@vs/threshold-selectors'
import { test } from 'vitest'

for (const { name, run } of selectorChecks(blocks)) test(`blocks ${name}`, run)
