import type { Matrix, Vector } from '@vs/kernels'

/** ‖Y − ZB‖²/2 on a working set. It keeps the set's `score` in step with its coefficients. */
export interface Loss {
  /** Takes in the slots that the set has gained, and works out all of `score` afresh. */
  refresh(): void
  /** The loss, while `score` is up to date. */
  value(): number
  /** out = −Z′Z·direction: what a step would do to the score, at least where `wanted` is not 0. */
  respond(direction: Matrix, out: Matrix, wanted?: Vector): void
  /** Hears that one coefficient has changed. */
  move(slot: number, response: number, change: number): void
  /** After moves, brings one block's score up to date. */
  inspect(block: number): void
  /** After moves, brings all of `score` up to date. */
  settle(): void
}
