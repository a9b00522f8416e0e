// Plain decimals such as -12.5, 12,5 and 1e-3, rounded correctly or else left to the caller.

/** The last Form of src/delimited.ts. Forms 1 and 2 have a point and a comma; 3 and 4 may be thousands. */
const NOT_PLAIN: u8 = 5
const ZERO: u32 = 0x30
const COMMA: u32 = 0x2c
const MINUS: u32 = 0x2d
const PLUS: u32 = 0x2b
const POINT: u32 = 0x2e
/** Below this, one more digit fits in 64 bits. */
const FULL: u64 = u64(1e18)
/** A double holds the powers of ten up to 10²² exactly. */
const MOST_PLACES = 22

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
    const digit = u32(load<u8>(at)) - ZERO
    if (digit > 9) return 9999
    exponent = 10 * exponent + digit
  }
  return sign === MINUS ? -exponent : exponent
}

/** The value of up to 15 digits, of which those from `markAt` on stand one byte further. */
function valueOfDigits(at: usize, count: i32, markAt: i32): u64 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
  // The last digit goes to the last lane, and a negative place picks 0.
  const places = i8x16.add(lanes, i8x16.splat(i8(count - 16)))
  const picks = i8x16.sub(places, i8x16.gt_s(places, i8x16.splat(i8(markAt - 1))))
  const digits = i8x16.swizzle(v128.and(v128.load(at), i8x16.splat(0x0f)), picks)
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 256 + 1)), 8)
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(0x10000 + 100))
  const eights = i32x4.dot_i16x8_s(
    i16x8.narrow_i32x4_u(fours, fours),
    i32x4.splat(0x10000 + 10_000),
  )
  return u64(i32x4.extract_lane(eights, 0)) * 100_000_000 + u64(i32x4.extract_lane(eights, 1))
}

/** A bit for each of 16 bytes that is no digit. */
function nonDigitsAt(at: usize): u32 {
  // This moves the digits to the ten lowest signed bytes.
  return i8x16.bitmask(i8x16.gt_s(i8x16.add(v128.load(at), i8x16.splat(0x50)), i8x16.splat(-119)))
}

/** Stores the number in a cell, and returns its form. */
function readDecimal(start: usize, end: usize, powers: usize, out: usize): u8 {
  const sign = u32(load<u8>(start))
  const first = start + usize(sign === MINUS) + usize(sign === PLUS)
  const length = i32(end - first)
  if (u32(length) > 31) return NOT_PLAIN
  let stops = nonDigitsAt(first) | (1 << length)
  if (length > 16) stops |= nonDigitsAt(first + 16) << 16
  const whole = i32(ctz(stops))
  let at = first + whole
  const mark = u32(load<u8>(at))
  let decimals = 0
  let form: u8 = 0
  if (at < end && (mark === POINT || mark === COMMA)) {
    decimals = ctz(stops >> (whole + 1))
    if (decimals === 0) return NOT_PLAIN
    at += 1 + decimals
    form = 1 + u8(mark === COMMA)
    if (decimals === 3)
      form += 2 * (u8(at === end) & u8(u32(whole - 1) < 3) & u8(load<u8>(first) !== ZERO))
  }
  if (whole + decimals === 0) return NOT_PLAIN
  const leading = min(whole + decimals, 15)
  let digits = valueOfDigits(first, leading, whole)
  for (let i = leading; i < whole + decimals; i++) {
    if (digits >= FULL) return NOT_PLAIN
    digits = 10 * digits + (load<u8>(first + i + i32(i >= whole)) - ZERO)
  }
  let places = decimals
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
  cells: usize,
  count: usize,
  powers: usize,
  numbers: usize,
  forms: usize,
): i32 {
  let seen = 0
  for (let i: usize = 0; i < count; i++) {
    const bound = bounds + (load<u32>(cells + (i << 2)) << 3)
    const start = text + load<u32>(bound)
    const form = readDecimal(start, text + load<u32>(bound, 4), powers, numbers + (i << 3))
    store<u8>(forms + i, form)
    seen |= 1 << form
  }
  return seen
}
