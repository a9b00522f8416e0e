// Functions of each entry, for likelihoods. `rows` is even.
import { expDifference, logAffine } from './densities'
import { bytesOf } from './simd'

/** x = exp(x), which is 0 below −200 and goes no higher than at 700. */
export function exponentiate(x: usize, zeros: usize, rows: i32): void {
  for (let at: usize = 0; at < bytesOf(rows); at += 16) {
    v128.store(x + at, f64x2.pmin(v128.load(x + at), f64x2.splat(700)))
  }
  expDifference(x, 0, zeros, bytesOf(rows))
}

/** out = log(1 + scale·x), with what rounding took from the sum put back. */
export function logOnePlusSmall(scale: f64, x: usize, out: usize, rows: i32): void {
  logAffine(1, scale, x, out, rows)
  const one = f64x2.splat(1)
  for (let at: usize = 0; at < bytesOf(rows); at += 16) {
    const small = f64x2.mul(v128.load(x + at), f64x2.splat(scale))
    const sum = f64x2.add(one, small)
    const lost = f64x2.sub(small, f64x2.sub(sum, one))
    v128.store(out + at, f64x2.add(v128.load(out + at), f64x2.div(lost, sum)))
  }
}
