/** SHA-256 and HMAC. A page on plain HTTP has no `crypto.subtle`. */

const BLOCK = 64;
const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number) => {
  for (let factor = 2; factor * factor <= number; factor++) if (number % factor === 0) return false;
  return true;
});

/** The standard's constants are the first 32 bits after the point of the primes' roots. @param {number} root */
const bits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map((prime) => bits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => bits(Math.cbrt(prime)));

/** @param {number} word @param {number} by */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set(message);
  padded[message.length] = 0x80;
  const blocks = new DataView(padded.buffer);
  blocks.setBigUint64(padded.length - 8, BigInt(message.length * 8));
  let state = START;
  for (let offset = 0; offset < padded.length; offset += BLOCK) state = compressed(state, blocks, offset);
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** @param {number[]} state @param {DataView} blocks @param {number} offset */
function compressed(state, blocks, offset) {
  const words = new Uint32Array(ROUNDS.length);
  let [a, b, c, d, e, f, g, h] = state;
  for (const [n, constant] of ROUNDS.entries()) {
    if (n < 16) words[n] = blocks.getUint32(offset + 4 * n);
    else {
      const [far, near] = [words[n - 15], words[n - 2]];
      const stirred = (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
      words[n] = words[n - 16] + words[n - 7] + stirred;
    }
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[n];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, n) => (word + state[n]) | 0);
}

/** @param {Uint8Array} key @param {Uint8Array} message */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  /** @param {number} mask @param {Uint8Array} rest */
  const keyed = (mask, rest) => sha256(Uint8Array.from([...block.map((byte) => byte ^ mask), ...rest]));
  return keyed(0x5c, keyed(0x36, message));
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
