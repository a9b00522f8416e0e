import { varianceOf } from '@vs/core/numeric'
import { type Structure, withMembers } from '../fit/structure'
import { without } from '../lists'
import { FINE, NEAR, SINGLES } from '../screen/kinds'
import { relatedColumns } from '../screen/related'
import { newcomers } from '../screen/shortlist'
import type { Examiner, Finding } from './examiner'
import { changesOnlySpread } from './spread'

const MOST_STAND_INS = 3
/** The members whose terms are refined to make up for one that is left out. */
const MOST_SUBSTITUTES = 4

/** Whether any block passes that would add `column` to a fit which is first refined about `focus`. */
export const isNeeded = (
  examiner: Examiner,
  column: number,
  others: Structure,
  focus: readonly number[],
) => examiner.withFit(others, focus, (fit) => examiner.firstNear(fit, [column]) !== undefined)

/** What becomes of the fit when one member is left out. */
export class Trial {
  /** The fit without it. */
  readonly others: Structure
  /** The plainest block that would bring it back; or else the best of those that fail. */
  readonly own: Finding | undefined
  /** The best block that passes and would bring a related column in its place. */
  readonly rival: Finding | undefined
  /** The variance of each response's residuals without it. */
  readonly unexplained: readonly number[]
  readonly isSpreadOnly: boolean
  /** The outside columns that are related to it, in order. */
  readonly neighbours: readonly number[]
  private twins?: number[]

  /** @param certificate A test that it has passed given every other column, which no trial can undo. */
  constructor(
    private readonly examiner: Examiner,
    structure: Structure,
    readonly column: number,
    certificate?: Finding,
  ) {
    const members = without(structure.members, column)
    const related = relatedColumns(examiner.screen, column)
    const substitutes = related.filter((j) => members.includes(j)).slice(0, MOST_SUBSTITUTES)
    this.neighbours = related.filter((j) => !members.includes(j)).sort((a, b) => a - b)
    const outcome = examiner.withFit(withMembers(structure, members), substitutes, (fit) => {
      const alone = examiner.bestNear(fit, SINGLES, [column], Infinity)
      const passing = [alone, certificate].find((each) => each?.passes)
      const own =
        passing ??
        examiner.bestNear(fit, NEAR, [column]) ??
        examiner.bestNear(fit, FINE, [column]) ??
        alone
      const families = [
        ...SINGLES,
        ...[...NEAR, ...FINE].filter(({ name }) => name === own?.family.name),
      ]
      return {
        others: fit.structure,
        own,
        rival: examiner.bestNear(fit, families, this.neighbours),
        unexplained: fit.residuals.map(varianceOf),
        isSpreadOnly: !!own?.passes && changesOnlySpread(fit, own),
      }
    })
    this.others = outcome.others
    this.own = outcome.own
    this.rival = outcome.rival
    this.unexplained = outcome.unexplained
    this.isSpreadOnly = outcome.isSpreadOnly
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

  /** The fit without it, and with these columns. */
  plus(...columns: number[]): Structure {
    return withMembers(this.others, [...this.others.members, ...columns])
  }

  private findStandIns(): number[] {
    const { examiner, column, others } = this
    const found: number[] = []
    for (let next = this.rival; next; ) {
      const { family } = next
      const [twin] = newcomers(next)
      if (isNeeded(examiner, column, this.plus(twin), [twin])) break
      if (found.push(twin) === MOST_STAND_INS) break
      const open = this.neighbours.filter((other) => !found.includes(other))
      next = examiner.withFit(others, [], (fit) => examiner.bestNear(fit, [family], open))
    }
    return found
  }
}
