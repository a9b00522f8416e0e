/** The least y with cdf(y) ≥ p, by bisection from a guess such as the mean. */
export function quantileOf(
  cdf: (y: number) => number,
  p: number,
  { near, isDiscrete }: { readonly near: number; readonly isDiscrete?: boolean },
): number {
  const first = isDiscrete ? 1 : Math.abs(near) / 16 || 1
  let low = isDiscrete ? Math.round(near) : near
  let high = low
  for (let step = first; cdf(low) >= p && step < Infinity; step *= 2) low -= step
  for (let step = first; cdf(high) < p && step < Infinity; step *= 2) high += step
  const precision = isDiscrete ? 1 : (high - low) * 1e-10
  while (high - low > precision) {
    const middle = isDiscrete ? Math.floor((low + high) / 2) : (low + high) / 2
    if (!(middle > low && middle < high)) break
    if (cdf(middle) >= p) high = middle
    else low = middle
  }
  return high
}
