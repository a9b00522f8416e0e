// Stands in for the generator of @vs/core while tests run with VS_STREAM set.
import { xorshift128plusFromState } from 'pure-rand/generator/xorshift128plus'

const salt = Math.imul(Number(process.env.VS_STREAM), 0x9e3779b9)

export const xoroshiro128plusFromState = (state: readonly number[]) =>
  xorshift128plusFromState(state.map((word) => Math.imul(word ^ salt, 0x85ebca6b)))
