import type { Examiner, Finding } from './examiner'
import { FINE, NEAR } from './families'
import { varianceOf } from './responses'
import { newcomers } from './shortlist'

const MOST_STAND_INS = 3

/** What becomes of the fit when one member is left out. */
export class Trial {
  /** The best block that would bring it back. */
  readonly own: Finding | undefined
  /** The best block that passes and would bring another column in its place. */
  readonly rival: Finding | undefined
  /** The variance of each response's residuals without it. */
  readonly unexplained: readonly number[]
  private twins?: number[]

  constructor(
    private readonly examiner: Examiner,
    readonly column: number,
    readonly others: readonly number[],
  ) {
    ;[this.own, this.rival, this.unexplained] = examiner.withFit(others, (fit) => {
      const own = examiner.bestFor(fit, column)
      const families = [...NEAR, ...FINE.filter((family) => family === own?.family)]
      const rival = examiner.bestNear(fit, families, (other) => other !== column)
      return [own, rival, fit.residuals.map(varianceOf)] as const
    })
  }

  /** Higher is weaker. */
  get rank(): number {
    return this.own?.rank ?? Number.MAX_VALUE
  }

  /** The outside columns that pass in its place, and leave it with nothing to add. */
  get standIns(): readonly number[] {
    this.twins ??= this.findStandIns()
    return this.twins
  }

  private findStandIns(): number[] {
    const { examiner, column, others } = this
    const found: number[] = []
    const allowed = (other: number) => other !== column && !found.includes(other)
    for (let next = this.rival; next; ) {
      const { family } = next
      const [twin] = newcomers(next)
      if (examiner.isNeeded(column, [...others, twin])) break
      if (found.push(twin) === MOST_STAND_INS) break
      next = examiner.withFit(others, (fit) => examiner.bestNear(fit, [family], allowed))
    }
    return found
  }
}
