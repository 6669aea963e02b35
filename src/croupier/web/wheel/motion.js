/**
 * Where the rotor and the ball are, as pure functions of time.
 *
 * Times are the server's, in milliseconds. Angles are in turns, clockwise from the top, and are never wrapped, so that
 * laps can be counted. A pocket's `place` is its angle on the rotor. `sense` is 1 for a clockwise rotor, else -1.
 */

import { chance, DIAMOND_COUNT, DIAMONDS, NUMBERS, POCKET, TRACK } from "./measures.js";

/**
 * @typedef {{rotor: number, ball: number, radius: number, lift: number, state: "resting" | "running" | "none"}} Pose
 * @typedef {{at: (time: number) => Pose, until: number}} Motion Nothing moves after `until`.
 * @typedef {Motion & {sense: number, speed: number, launch: number, from: number}} Run Laps count `from` the track.
 * @typedef {Motion & {knocks: number[], rests: number}} Landing `knocks` are when the ball hits a diamond or a fret.
 */

export const FEWEST_LAPS = 7;
const ROTOR_SPEED = 1 / 4200;
const CRUISE = 1.5 / 1000;
const LAUNCH = 320;
const COAST = 4200;

const FULL = { drop: 520, rattle: 1950, leaves: 0.58 / 1000, hops: [8, 4, 2] };
const QUICK = { drop: 220, rattle: 720, leaves: 0.9 / 1000, hops: [5, 2] };

// On the track the ball's spare speed falls as (1 - u) ** power. The power is chosen to bring it down in the right
// place; between these two, the slowing looks natural.
const SOONEST = 3;
const LATEST = 0.3;

const clamp = (/** @type {number} */ u) => Math.min(1, Math.max(0, u));
const smooth = (/** @type {number} */ u) => clamp(u) ** 2 * (3 - 2 * clamp(u));
const mix = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ u) => a + (b - a) * u;
const fraction = (/** @type {number} */ turns) => turns - Math.floor(turns);

/** The time spent at full speed, for something that takes `ramp` to reach it.
 * @param {number} elapsed @param {number} ramp */
const underWay = (elapsed, ramp) => (elapsed < ramp ? Math.max(0, elapsed) ** 2 / (2 * ramp) : elapsed - ramp / 2);

/** A wheel at rest, with the ball in the pocket at `place`, or with no ball.
 * @param {number | null} place @param {number} rotor @returns {Motion} */
export function still(place, rotor = -(place ?? 0)) {
  const state = place === null ? "none" : "resting";
  return { until: 0, at: () => ({ rotor, ball: rotor + (place ?? 0), radius: POCKET, lift: 0, state }) };
}

/** For reduced motion: the ball waits on the track, and nothing turns.
 * @param {number} rotor @returns {Motion} */
export function waiting(rotor) {
  return { until: 0, at: () => ({ rotor, ball: 0, radius: TRACK, lift: 0, state: "running" }) };
}

/** The rotor slows to a stop with the ball in a pocket.
 * @param {number} rotor @param {number} sense @param {number} start @param {number | null} place @returns {Motion} */
export function coast(rotor, sense, start, place) {
  return {
    until: start + COAST,
    at: (time) => {
      const turned = ((ROTOR_SPEED * COAST) / 2) * (1 - (1 - clamp((time - start) / COAST)) ** 2);
      return still(place, rotor + sense * turned).at(time);
    },
  };
}

/**
 * The ball is lifted from where it lies and thrown against the rotor, and runs until further notice. It is fast
 * enough to make `laps` on the track, given `ahead` of running and then a landing that takes `flight`.
 * @param {Pose} pose
 * @param {{sense: number, start: number, laps: number, ahead: number, flight: number, quick?: boolean}} plan
 * @returns {Run}
 */
export function run(pose, { sense, start, laps, ahead, flight, quick = false }) {
  const { drop, rattle, leaves } = quick ? QUICK : FULL;
  const slowing = Math.max(0, flight - drop - rattle - Math.max(0, LAUNCH - ahead));
  const full = Math.max(0, ahead - LAUNCH);
  const speed = Math.max(quick ? 2 * CRUISE : CRUISE, (laps - (leaves * slowing * 2) / 3) / (full + slowing / 3));
  return {
    sense,
    speed,
    launch: start,
    from: pose.ball - sense * speed * underWay(LAUNCH, LAUNCH),
    until: Number.POSITIVE_INFINITY,
    at: (time) => {
      const out = smooth((time - start) / LAUNCH);
      return {
        rotor: pose.rotor + sense * ROTOR_SPEED * underWay(time - start, LAUNCH),
        ball: pose.ball - sense * speed * underWay(time - start, LAUNCH),
        radius: mix(pose.state === "none" ? TRACK : pose.radius, TRACK, out),
        lift: Math.sin(Math.PI * out),
        state: "running",
      };
    },
  };
}

/**
 * A running ball slows, leaves the track, strikes a diamond, rattles over the frets and is in the pocket at `place`
 * when the time is `rests`. It is planned backwards from there, and the slowing takes up the difference.
 * A ball that `dropsAtOnce` leaves the track at `start`, and does its slowing on the way down to the diamonds.
 * @param {Run} running
 * @param {{start: number, rests: number, place: number, pockets: number, laps: number, seed: number, quick: boolean, dropsAtOnce?: boolean}} plan
 * @returns {Landing}
 */
export function land(running, { start, rests, place, pockets, laps, seed, quick, dropsAtOnce = false }) {
  const { sense, speed } = running;
  const { drop, rattle, leaves, hops } = quick ? QUICK : FULL;
  const slows = Math.max(start, running.launch + LAUNCH);
  const strikes = rests - rattle;
  const falls = strikes - drop;
  const span = Math.max(1, falls - slows);

  const marks = bounces(hops, pockets, chance(seed));
  const overPocket = running.at(strikes).rotor + place;
  const diamond = (Math.round((overPocket + sense * marks[0].short) * DIAMOND_COUNT - 0.5) + 0.5) / DIAMOND_COUNT;
  marks[0].short = sense * (diamond - overPocket);

  const from = running.at(slows).ball;
  const spare = (speed - leaves) * span;
  const least = Math.max(leaves * span + spare / (SOONEST + 1), laps - Math.abs(from - running.from));
  const distance = least + fraction(sense * (from - diamond) - leaves * drop - least);
  const power = Math.max(LATEST, spare / (distance - leaves * span) - 1);
  const rest = distance - leaves * span - spare / (power + 1);
  const wholeTurns = from - sense * (distance + leaves * drop) - diamond;
  const after = coast(running.at(rests).rotor, sense, rests, place);

  /** @param {number} time */
  function radiusAt(time) {
    const down = dropsAtOnce ? (time - slows) / (strikes - slows) : clamp((time - falls) / drop) ** 2;
    return mix(TRACK, DIAMONDS + 1.5, down);
  }

  /** @param {number} time @returns {Pose} */
  function at(time) {
    if (time >= rests) return after.at(time);
    const pose = running.at(time);
    if (time <= slows) return pose;
    if (time < falls) {
      const u = (time - slows) / span;
      const gone = leaves * span * u + (spare * (1 - (1 - u) ** (power + 1))) / (power + 1) + rest * smooth(u);
      return { ...pose, ball: from - sense * gone, radius: radiusAt(time) };
    }
    if (time < strikes)
      return { ...pose, ball: from - sense * (distance + leaves * (time - falls)), radius: radiusAt(time) };
    const { short, radius, lift } = bouncing(marks, (time - strikes) / rattle);
    return { ...pose, ball: wholeTurns + pose.rotor + place + sense * short, radius, lift };
  }
  return { at, rests, until: after.until, knocks: marks.slice(0, -1).map((mark) => strikes + mark.when * rattle) };
}

/**
 * @typedef {{when: number, short: number, radius: number, height: number}} Mark
 * A touch, at a share `when` of the rattle, `short` of the pocket. The ball leaves it in an arc of that `height`.
 */

/** The diamond, a few frets, the pocket's far and near walls, and rest.
 * @param {number[]} hops @param {number} pockets @param {() => number} random @returns {Mark[]} */
function bounces(hops, pockets, random) {
  const lengths = hops.map((hop) => Math.max(1, Math.round(hop * (0.6 + 0.8 * random()))));
  const last = random() < 0.4 ? -1 : 1;
  const frets = [...lengths, last].map((_, index, all) => all.slice(index).reduce((sum, hop) => sum + hop));
  const shorts = [...frets.map((count, index) => (index ? count - 0.3 * last : count + 2)), -0.13 * last, 0.06 * last];
  const times = shorts.map((_, index) => 0.8 ** index);
  const total = times.reduce((sum, each) => sum + each);
  const marks = shorts.map((short, index) => ({
    when: times.slice(0, index).reduce((sum, each) => sum + each, 0) / total,
    short: short / pockets,
    radius: index ? POCKET + (index < frets.length ? 1 + 2 * random() : 0) : DIAMONDS + 1.5,
    height: index < frets.length ? (0.6 + 0.4 * random()) * 0.72 ** index : 0.04,
  }));
  return [...marks, { when: 1, short: 0, radius: POCKET, height: 0 }];
}

/** @param {Mark[]} marks @param {number} share */
function bouncing(marks, share) {
  const index = marks.findLastIndex((mark) => mark.when <= share);
  const [from, to] = [marks[index], marks[index + 1]];
  const u = (share - from.when) / (to.when - from.when);
  const lift = from.height * 4 * u * (1 - u);
  // A ball that is kicked off a fret rolls up the sloping ring of numbers and back.
  const climb = index ? lift * 3 * (NUMBERS - POCKET) : 0;
  return { short: mix(from.short, to.short, u), radius: mix(from.radius, to.radius, u) + climb, lift };
}
