/** The ball: its whirr on the track, and its rattle over the frets. */

import { knock, speaker } from "./speaker.js";

/**
 * @param {number[]} [knocks] seconds from now to each bounce; with none, the ball runs until it is hushed
 * @returns {() => void} hushes it
 */
export function rollBall(knocks) {
  const on = speaker();
  if (!on) return () => {};
  const { context, noise, output } = on;
  const now = context.currentTime;

  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  const track = new BiquadFilterNode(context, { type: "bandpass", frequency: 1500, Q: 2.5 });
  const level = new GainNode(context, { gain: 0.11 });
  // The whirr swells once a lap, as the ball passes the listener.
  const lap = new OscillatorNode(context, { frequency: 1.6 });
  lap.connect(new GainNode(context, { gain: 170 })).connect(track.frequency);
  source.connect(track).connect(level).connect(output);
  source.start();
  lap.start();

  const sources = [source, lap];
  if (knocks) {
    const strike = now + Math.max(0, knocks[0] ?? 0);
    track.frequency.setValueAtTime(1500, now).exponentialRampToValueAtTime(620, strike);
    lap.frequency.setValueAtTime(1.6, now).linearRampToValueAtTime(0.6, strike);
    level.gain.setValueAtTime(0.11, now).setTargetAtTime(0, strike, 0.03);
    for (const each of sources) each.stop(strike + 0.3);
  }
  const bounces = (knocks ?? []).flatMap((delay, index) =>
    [1, 0.37].flatMap((partial) => {
      const pitch = partial * (index ? 2700 + 500 * Math.random() : 3900);
      return delay < 0 ? [] : knock(on, { delay, pitch, loudness: 1.7 * 0.74 ** index, length: 0.08 });
    }),
  );
  return () => {
    for (const each of [...sources, ...bounces]) each.stop();
  };
}
