import { type Basis, createSpec } from '@vs/core'

/** A numeric column as it is, in the user's units. */
export function linear(): Basis<null> {
  return {
    spec: createSpec('linear'),
    learn: () => null,
    names: (_, [name]) => [name],
    write: (_, [{ values }], __, out) => out.set(values),
  }
}

/** 1 where a numeric cell was missing, for when its absence says something. */
export function missing(): Basis<null> {
  return {
    spec: createSpec('missing'),
    learn: () => null,
    names: (_, [name]) => [`${name} is missing`],
    write(_, [{ imputed = [] }], __, out) {
      out.fill(0)
      for (const row of imputed) out[row] = 1
    },
  }
}
