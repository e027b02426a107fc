// SHA-256 (FIPS 180-4). A browser keeps its own from a page that is served by plain HTTP, as on a home network.

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((it) => number % it)) PRIMES.push(number);

const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const FIRST = PRIMES.slice(0, 8).map((it) => fraction(Math.sqrt(it)));
const ROUNDS = PRIMES.map((it) => fraction(Math.cbrt(it)));

/**
 * A word's rotations to the right, by exclusive or.
 * @param {number} word
 * @param {number[]} counts
 */
const mix = (word, ...counts) => counts.reduce((sum, it) => sum ^ ((word >>> it) | (word << (32 - it))), 0);

/**
 * @param {string} text
 * @returns {string} 64 hexadecimal digits.
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const words = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  words.setBigUint64(padded.length - 8, BigInt(8 * bytes.length));
  let hash = FIRST;
  for (let block = 0; block < padded.length; block += 64) {
    const w = Array.from({ length: 16 }, (_, at) => words.getInt32(block + 4 * at));
    for (let at = 16; at < 64; at++) {
      const [far, near] = [w[at - 15], w[at - 2]];
      w[at] =
        (w[at - 16] + (mix(far, 7, 18) ^ (far >>> 3)) + w[at - 7] + (mix(near, 17, 19) ^ (near >>> 10))) | 0;
    }
    let state = hash;
    ROUNDS.forEach((constant, at) => {
      const [a, b, c, d, e, f, g, h] = state;
      const one = h + mix(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + constant + w[at];
      const two = mix(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    });
    hash = hash.map((word, at) => (word + state[at]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
