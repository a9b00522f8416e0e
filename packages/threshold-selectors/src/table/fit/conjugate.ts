import { axpy, dot, rescale, type Vector, type Workspace } from '@vs/kernels'

/** Conjugate directions, by Polak and Ribière's rule. They last until the end of the current scope. */
export class Directions {
  readonly direction: Vector
  private readonly previous: Vector
  private lastEnergy = Infinity

  constructor(
    private readonly space: Workspace,
    length: number,
  ) {
    this.direction = space.vector(length)
    this.previous = space.vector(length)
  }

  /** Turns towards a gradient whose squared norm is `energy`. Returns the weight of the old direction. */
  turn(gradient: Vector, energy: number): number {
    const { space, direction, previous } = this
    const weight = Math.max(0, (energy - dot(space, gradient, previous)) / this.lastEnergy) || 0
    rescale(space, direction, 0, weight)
    axpy(space, 1, gradient, direction)
    previous.set(gradient)
    this.lastEnergy = energy
    return weight
  }
}
