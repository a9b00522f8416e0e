/** One run, or the median of several. Times are in seconds. */
export interface Timing<Result = unknown> {
  readonly wall: number
  readonly cpu: number
  readonly result: Result
}

/** Does some work once and says what it took. */
export type Runner<Result = unknown> = () => Promise<Timing<Result>>

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** A Runner for work done in this process. CPU time counts all its threads. */
export function timed<Result>(work: () => Result | Promise<Result>): Runner<Result> {
  return async () => {
    const usage = process.cpuUsage()
    const start = performance.now()
    const result = await work()
    const wall = (performance.now() - start) / 1e3
    const { user, system } = process.cpuUsage(usage)
    return { wall, cpu: (user + system) / 1e6, result }
  }
}

type Outcome<Entry> = Entry extends Runner<infer Result> ? Timing<Result> : undefined

/**
 * Runs the contenders in turn, `repeats` times over, so that all meet the same load. Gives each
 * one's median times and last result. A missing peer is `undefined` and stays so.
 */
export async function race<Contenders extends Record<string, Runner | undefined>>(
  contenders: Contenders,
  { repeats = 5, warmUps = 1 } = {},
): Promise<{ [Name in keyof Contenders]: Outcome<Contenders[Name]> }> {
  const lanes = Object.entries(contenders).flatMap(([name, run]) =>
    run ? [{ name, run, laps: [] as Timing[] }] : [],
  )
  for (let lap = -warmUps; lap < repeats; lap++) {
    for (const { run, laps } of lanes) {
      const timing = await run()
      if (lap >= 0) laps.push(timing)
    }
  }
  const summarise = (laps: Timing[]): Timing => ({
    wall: median(laps.map(({ wall }) => wall)),
    cpu: median(laps.map(({ cpu }) => cpu)),
    result: laps.at(-1)?.result,
  })
  return Object.fromEntries(lanes.map(({ name, laps }) => [name, summarise(laps)])) as never
}
