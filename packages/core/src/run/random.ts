import { randomNormal } from 'd3-random'
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus'

/** The seed of a run that names none, so that two runs agree. */
export const DEFAULT_SEED = 1

/** A seeded stream. `uniform` also serves as the source of any d3-random distribution. */
export interface Random {
  /** Uniform on [0, 1). */
  uniform(): number
  normal(): number
  /** Uniform on 0, …, count − 1. */
  integer(count: number): number
  /** `size` distinct integers below `count` in random order, in time proportional to `size`. */
  sample(count: number, size: number): number[]
  /** A shuffled copy. */
  shuffle<Item>(items: ArrayLike<Item>): Item[]
}

/** Names a stream under a seed, such as `'start', 3`. Different labels give independent streams. */
export type StreamLabel = string | number

function hashWords(seed: number, labels: readonly StreamLabel[]): number[] {
  const key = `${seed}/${labels.join('/')}`
  return [0x9e3779b9, 0x243f6a88, 0xb7e15162, 0x6a09e667].map((word) => {
    let hash = word
    for (let i = 0; i < key.length + 2; i++) {
      hash = Math.imul(hash ^ (i < key.length ? key.charCodeAt(i) : word), 0x85ebca6b)
      hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
      hash ^= hash >>> 16
    }
    return hash
  })
}

/** The seed of a labelled stream: a whole number below 2⁵³, which can travel as JSON. */
export function deriveSeed(seed: number, ...labels: StreamLabel[]): number {
  const [high, low] = hashWords(seed, labels)
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

export function createRandom(seed: number, ...labels: StreamLabel[]): Random {
  const generator = xoroshiro128plusFromState(hashWords(seed, labels))
  const uniform = () => uniformFloat64(generator)
  const integer = (count: number) => Math.floor(uniform() * count)
  const sample = (count: number, size: number) => {
    // Fisher–Yates on 0, …, count − 1. The array stays sparse if few of its entries move.
    const moved: number[] = 8 * size > count ? new Array(count) : []
    const drawn: number[] = []
    for (let position = 0; position < Math.min(size, count); position++) {
      const pick = position + integer(count - position)
      drawn.push(moved[pick] ?? pick)
      moved[pick] = moved[position] ?? position
    }
    return drawn
  }
  return {
    uniform,
    normal: randomNormal.source(uniform)(),
    integer,
    sample,
    shuffle: (items) => sample(items.length, items.length).map((index) => items[index]),
  }
}
