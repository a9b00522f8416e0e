import { InputError } from '@vs/core'
import { suggest } from '@vs/core/text'

/** Numbers in the predictors' order, or by name. */
export type ByPredictor = readonly number[] | Readonly<Record<string, number>>

/** The places of the names that an option lists. */
export function locate(option: string, listed: readonly string[], names: readonly string[]) {
  const places = new Map(listed.map((name) => [name, -1]))
  if (places.size > 0)
    for (const [j, name] of names.entries()) if (places.has(name)) places.set(name, j)
  return listed.map((name) => {
    const place = places.get(name) ?? -1
    if (place >= 0) return place
    throw new InputError(
      `${option}: there is no predictor "${name}". ${suggest(String(name), names)}`,
    )
  })
}

/** A number for each predictor. Those that the option does not name get `usual`. */
export function spreadOver(
  option: string,
  names: readonly string[],
  given: ByPredictor | number | undefined,
  usual: number,
): Float64Array {
  const values = new Float64Array(names.length).fill(typeof given === 'number' ? given : usual)
  if (Array.isArray(given) || ArrayBuffer.isView(given)) {
    const list = given as readonly number[]
    if (list.length !== names.length)
      throw new InputError(`${option} has ${list.length} entries for ${names.length} predictors.`)
    values.set(list)
  } else if (typeof given === 'object') {
    const places = locate(option, Object.keys(given), names)
    for (const [i, value] of Object.values(given).entries()) values[places[i]] = value
  }
  return values
}
