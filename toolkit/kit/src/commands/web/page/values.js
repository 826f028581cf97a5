// A signal's value, as people read it.

/** A wider number is in hexadecimal, unless it has a sign. */
const MOST_DECIMAL_BITS = 20;

/**
 * @param {Signal} signal
 * @param {bigint} bits
 */
export function valueText({ width, isSigned, states }, bits) {
  if (states) return states[String(bits)] ?? String(bits);
  if (isSigned) return String(BigInt.asIntN(width, bits));
  return width > MOST_DECIMAL_BITS ? `0x${bits.toString(16)}` : String(bits);
}

/**
 * @param {Description} description
 * @param {string} path
 */
export function signalAt({ signals }, path) {
  const signal = signals.find((it) => it.path === path);
  if (!signal) throw new Error(`there is no signal \`${path}\``);
  return signal;
}
