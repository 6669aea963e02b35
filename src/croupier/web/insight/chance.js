/** What a fair wheel does by chance. */

/** Each range leaves out about this much at either end, so it holds nine times in ten. */
const TAIL = 0.05;

/**
 * The chance that one pocket comes up at most so often, for every count that is not vanishingly rare.
 * @param {number} spins @param {number} share
 * @returns {[count: number, atMost: number][]}
 */
function binomial(spins, share) {
  const reach = 10 + 8 * Math.sqrt(spins * share);
  const first = Math.max(Math.floor(spins * share - reach), 0);
  const last = Math.min(Math.ceil(spins * share + reach), spins);
  /** @type {[number, number][]} */
  const running = [];
  let [weight, whole] = [1, 0];
  for (let count = first; count <= last; count++) {
    whole += weight;
    running.push([count, whole]);
    weight *= ((spins - count) * share) / ((count + 1) * (1 - share));
  }
  return running.map(([count, part]) => [count, part / whole]);
}

/**
 * The usual counts of the hottest and of the coldest number. Pockets are taken as independent, which they nearly are.
 * @param {number} spins @param {number} pockets
 */
export function usualExtremes(spins, pockets) {
  const one = binomial(spins, 1 / pockets);
  /** @param {(atMost: number) => number} extreme @returns {[number, number]} */
  const range = (extreme) => {
    /** @param {number} level */
    const reaching = (level) => one.find(([, atMost]) => extreme(atMost) >= level)?.[0] ?? spins;
    return [reaching(TAIL), reaching(1 - TAIL)];
  };
  const [least, most] = range((atMost) => atMost ** pockets);
  return {
    hot: /** @type {[number, number]} */ ([Math.max(least, Math.ceil(spins / pockets)), most]),
    cold: range((atMost) => 1 - (1 - atMost) ** pockets),
  };
}
