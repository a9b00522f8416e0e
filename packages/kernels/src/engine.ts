/**
 * Node 20's optimiser merges neighbouring allocations. In some numerical loops that leaves the
 * heap's top past the end of its page, and the process dies of a segmentation fault.
 */
export function guardOptimiser(): void {
  if (typeof process === 'undefined' || !process.versions?.node?.startsWith('20.')) return
  process.getBuiltinModule?.('node:v8').setFlagsFromString('--no-turbo-allocation-folding')
}
