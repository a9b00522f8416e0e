// Turns the pending changesets into a new version and its changelog.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import readChangesets from '@changesets/read'
import { addRelease } from './changelog'
import { readPackage } from './workspace'

const CHANGELOG = 'CHANGELOG.md'

const changesets = await readChangesets('.')
if (changesets.length === 0) throw new Error('There is no changeset to release.')
execSync('changeset version', { stdio: 'inherit' })

const { version } = readPackage('packages/core')
const summaries = changesets.map(({ summary }) => summary)
const earlier = existsSync(CHANGELOG) ? readFileSync(CHANGELOG, 'utf8') : undefined
writeFileSync(CHANGELOG, addRelease(version, summaries, earlier))
execSync('biome format --write .', { stdio: 'inherit' })
