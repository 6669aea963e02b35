/** The browser's audio output, the mute, and the few noises that every sound is made of. Nothing is downloaded. */

import { recall, remember } from "../core/storage.js";

/** @typedef {{context: AudioContext, output: GainNode, noise: AudioBuffer}} Speaker */

/** @type {Speaker | undefined} */
let made;
let muted = recall("muted", false);

// eslint-disable-next-line compat/compat, no-restricted-properties -- without it, the next touch tells.
let touched = navigator.userActivation?.hasBeenActive ?? false;

export const isMuted = () => muted;
export const isTouched = () => touched;

export function noteTouch() {
  touched = true;
}

/** @param {boolean} silent */
export function setMuted(silent) {
  muted = silent;
  remember("muted", silent);
  if (made) made.output.gain.value = silent ? 0 : 1;
}

/** The speaker, unless muted. Browsers allow sound only once the page has been touched, so there is none until then. */
export function speaker() {
  if (muted || !globalThis.AudioContext || !touched) return undefined;
  made ??= connect();
  if (made.context.state !== "running") made.context.resume().catch(() => {});
  return made;
}

function connect() {
  const context = new AudioContext();
  const output = new GainNode(context);
  output.connect(context.destination);
  const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
  const samples = noise.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = 2 * Math.random() - 1;
  return { context, output, noise };
}

/** @typedef {{delay?: number, pitch: number, loudness: number, length: number}} Note Times are in seconds. */

/** Two hard things meeting: a burst of noise that rings at `pitch`. @param {Speaker} on @param {Note} note */
export function knock(on, note) {
  const source = new AudioBufferSourceNode(on.context, { buffer: on.noise, loop: true });
  const body = new BiquadFilterNode(on.context, { type: "bandpass", frequency: note.pitch, Q: 7 });
  return play(on, source, source.connect(body), note);
}

/** A pure note that dies away. @param {Speaker} on @param {Note} note */
export function chime(on, note) {
  const source = new OscillatorNode(on.context, { frequency: note.pitch });
  return play(on, source, source, note);
}

/** @param {Speaker} on @param {AudioScheduledSourceNode} source @param {AudioNode} voice @param {Note} note */
function play({ context, output }, source, voice, { delay = 0, loudness, length }) {
  const start = context.currentTime + delay;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.002);
  envelope.gain.exponentialRampToValueAtTime(0.0005, start + length);
  voice.connect(envelope).connect(output);
  source.start(start);
  source.stop(start + length);
  return source;
}
