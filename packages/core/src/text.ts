/** Wording that the `@vs` packages share. It may change in any release. */
export { listNames, suggest } from './errors'
export { countOf, formatCount, formatNumber, percent } from './text/format'
