import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { streamAlias } from './scripts/bundle.ts'

const packages = fileURLToPath(new URL('packages', import.meta.url))

export default defineConfig({
  resolve: {
    alias: [
      ...Object.entries(streamAlias).map(([find, replacement]) => ({ find, replacement })),
      { find: /^@vs\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@vs\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', '{examples,scripts}/**/test/**/*.test.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
