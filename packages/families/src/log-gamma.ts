/** Counts below this are tabled. From here on, Stirling's series is right to 1e-13. */
const TABLED = 64

/** log Γ(x) − (x − ½) log x + x − ½ log 2π */
const stirling = (x: number) => (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x

/** y ↦ Σ term(j) over j < y, by a table and then by `primitive`, whose differences are the sum's. */
function partialSums(term: (j: number) => number, primitive: (y: number) => number) {
  const table = new Float64Array(TABLED + 1)
  for (let j = 0; j < TABLED; j++) table[j + 1] = table[j] + term(j)
  const constant = table[TABLED] - primitive(TABLED)
  return (y: number) => (y <= TABLED ? table[y | 0] : primitive(y) + constant)
}

/** y ↦ log Γ(θ + y) − log Γ(θ) − y log θ for whole y, without cancellation at a large θ. */
export const logRising = (theta: number) =>
  partialSums(
    (j) => Math.log1p(j / theta),
    (y) => (theta + y - 0.5) * Math.log1p(y / theta) - y + stirling(theta + y),
  )

/** y ↦ ψ(θ + y) − ψ(θ) */
export const digammaRise = (theta: number) =>
  partialSums(
    (j) => 1 / (theta + j),
    (y) => {
      const r = 1 / (theta + y)
      return Math.log1p(y / theta) - r * (1 / 2 + r * (1 / 12 - (r * r) / 120))
    },
  )

/** y ↦ ψ′(θ) − ψ′(θ + y) */
export const trigammaFall = (theta: number) =>
  partialSums(
    (j) => 1 / (theta + j) ** 2,
    (y) => {
      const r = 1 / (theta + y)
      return -r * (1 + r * (1 / 2 + r * (1 / 6 - (r * r) / 30)))
    },
  )

export const logFactorial = /* @__PURE__ */ logRising(1)

/** The η that fits a count best; finite for 0, where any low enough η does. */
export const logCount = (count: number) => Math.log(count || 1e-30)
