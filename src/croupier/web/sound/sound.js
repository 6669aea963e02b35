/** The sounds of the table. Each may be asked for at any time, and does nothing when muted. */

import { chime, isMuted, isTouched, knock, noteTouch, setMuted, speaker } from "./speaker.js";
import { bestVoice } from "./voices.js";

/** Chips falling on one another. @param {number} count @param {number} gap seconds between them @param {number} loudness */
function clatter(count, gap, loudness) {
  const on = speaker();
  for (let index = 0; on && index < count; index++) {
    const delay = gap * (index + (index ? 0.4 * Math.random() : 0));
    knock(on, { delay, pitch: 3600 + 1100 * Math.random(), loudness, length: 0.045 });
    knock(on, { delay, pitch: 1300 + 300 * Math.random(), loudness: loudness / 2, length: 0.03 });
  }
}

/** @param {string} text @param {string} language */
function speak(text, language) {
  const voice = bestVoice(globalThis.speechSynthesis?.getVoices() ?? [], language, navigator.languages);
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, volume: 0.8 }));
}

let hasSpoken = false;

/** Safari starts its audio and its speech only during a touch, and stops the audio when the phone locks. */
function wake() {
  noteTouch();
  if (!speaker() || hasSpoken || !globalThis.speechSynthesis) return;
  hasSpoken = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

addEventListener("click", wake);
// A modifier alone counts for nothing with the browser.
addEventListener("keydown", ({ key }) => key?.length === 1 && wake());

export const sound = {
  /** A page that nobody has touched is silent, whatever it remembers. */
  get heard() {
    return !isMuted() && isTouched();
  },

  get muted() {
    return isMuted();
  },

  set muted(silent) {
    setMuted(silent);
    if (silent) globalThis.speechSynthesis?.cancel();
    else wake();
  },

  chip: () => clatter(2, 0.028, 0.8),
  roll: () => clatter(44, 0.06, 0.3),
  sweep: () => clatter(7, 0.035, 0.4),

  /** The more is won, the more chips fall, and a large win rings a rising chord. @param {number} size From 0 to 1. */
  pay(size) {
    clatter(Math.round(4 + 16 * size), 0.075, 0.7);
    const on = speaker();
    const notes = [523, 659, 784, 1047, 1319].slice(0, size < 0.35 ? 0 : Math.round(5 * size));
    if (on)
      for (const [nth, pitch] of notes.entries()) chime(on, { delay: 0.13 * nth, pitch, loudness: 0.07, length: 0.9 });
  },

  refuse() {
    const on = speaker();
    if (on) for (const delay of [0, 0.11]) chime(on, { delay, pitch: 165, loudness: 0.25, length: 0.1 });
  },

  /** The dealer's call: a soft bell, and the words. @param {string} text @param {string} language */
  call(text, language) {
    const on = speaker();
    if (!on) return;
    chime(on, { pitch: 880, loudness: 0.05, length: 0.9 });
    chime(on, { pitch: 2376, loudness: 0.012, length: 0.5 });
    speak(text, language);
  },
};
