// Plain decimals such as -12.5, 12,5 and 1e-3, rounded correctly or else left to the caller.

/** The last Form of src/delimited.ts. Forms 1 and 2 have a point and a comma; 3 and 4 may be thousands. */
const NOT_PLAIN: u8 = 5
const ZERO: u32 = 0x30
const COMMA: u32 = 0x2c
const MINUS: u32 = 0x2d
const PLUS: u32 = 0x2b
const POINT: u32 = 0x2e
/** So many digits fit in 64 bits, and a double holds the powers of ten up to 10²² exactly. */
const MOST_DIGITS: usize = 19
const MOST_PLACES = 22

/** Above 9 if the byte is no digit. */
function digitAt(at: usize): u32 {
  return u32(load<u8>(at)) - ZERO
}

/** The upper 26 bits, whose products are exact (Veltkamp's split). */
function upperHalf(x: f64): f64 {
  const scaled = 134217729 * x
  return scaled - (scaled - x)
}

/** digits / power for digits past 2⁵³, by an exact remainder; NaN if too near a tie to tell. */
function divideLong(digits: u64, power: f64): f64 {
  const high = f64(digits)
  const quotient = high / power
  const product = quotient * power
  const q = upperHalf(quotient)
  const p = upperHalf(power)
  const lost = q * p - product + q * (power - p) + (quotient - q) * p + (quotient - q) * (power - p)
  const correction = (high - product - lost + f64(i64(digits - u64(high)))) / power
  const value = quotient + correction * (1 + 1e-9)
  return value === quotient + correction * (1 - 1e-9) ? value : f64.NaN
}

/** The whole number from `at` to `end`, with its sign; far out of range if it is none. */
function readExponent(at: usize, end: usize): i32 {
  const sign = u32(load<u8>(at))
  if (sign === MINUS || sign === PLUS) at++
  if (at >= end || end - at > 3) return 9999
  let exponent = 0
  for (; at < end; at++) {
    if (digitAt(at) > 9) return 9999
    exponent = 10 * exponent + digitAt(at)
  }
  return sign === MINUS ? -exponent : exponent
}

/** Stores the number in a cell, and returns its form. */
function readDecimal(start: usize, end: usize, powers: usize, out: usize): u8 {
  const sign = u32(load<u8>(start))
  const first = start + usize(sign === MINUS) + usize(sign === PLUS)
  let at = first
  let digits: u64 = 0
  for (; digitAt(at) <= 9 && at < end; at++) digits = 10 * digits + digitAt(at)
  const whole = at - first
  const mark = u32(load<u8>(at))
  let decimals: usize = 0
  let form: u8 = 0
  if (at < end && (mark === POINT || mark === COMMA)) {
    for (at++; digitAt(at) <= 9 && at < end; at++) digits = 10 * digits + digitAt(at)
    decimals = at - first - whole - 1
    if (decimals === 0) return NOT_PLAIN
    form = mark === POINT ? 1 : 2
    if (decimals === 3 && at === end && whole - 1 < 3 && load<u8>(first) !== ZERO) form += 2
  }
  if (whole + decimals === 0) return NOT_PLAIN
  if (whole + decimals > MOST_DIGITS) {
    let significant = whole + decimals
    for (let i = first; i < at && load<u8>(i) <= ZERO; i++)
      significant -= usize(load<u8>(i) === ZERO)
    if (significant > MOST_DIGITS) return NOT_PLAIN
  }
  let places = i32(decimals)
  if (at < end) {
    if ((load<u8>(at) | 0x20) !== 0x65) return NOT_PLAIN
    places -= readExponent(at + 1, end)
  }
  if (abs(places) > MOST_PLACES) return NOT_PLAIN
  const power = load<f64>(powers + (usize(abs(places)) << 3))
  let size: f64
  if (digits >> 53 === 0) size = places < 0 ? f64(i64(digits)) * power : f64(i64(digits)) / power
  else {
    size = places < 0 ? f64.NaN : divideLong(digits, power)
    if (!(size > 0)) return NOT_PLAIN
  }
  store<u64>(out, reinterpret<u64>(size) | (u64(sign === MINUS) << 63))
  return form
}

export function readDecimals(
  text: usize,
  bounds: usize,
  count: i32,
  powers: usize,
  numbers: usize,
  forms: usize,
): void {
  for (let cell: usize = 0; cell < usize(count); cell++) {
    const start = text + load<u32>(bounds + (cell << 3))
    const end = text + load<u32>(bounds + (cell << 3), 4)
    store<u8>(forms + cell, readDecimal(start, end, powers, numbers + (cell << 3)))
  }
}
