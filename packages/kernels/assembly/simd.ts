// Shared by the kernels. Addresses and offsets are in bytes: 8 for a number, 16 for a pair.

export function bytesOf(count: i32): usize {
  return (count as usize) << 3
}

export function addLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1)
}

/** sum + a·b */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b))
}
