/** Chooses the voice in which the dealer's calls are spoken. */

/** Apple lists joke and robot voices among the ordinary ones. Safari marks them in the URI, and Chrome gives only names. */
const NOVELTY_URI = /^com\.apple\.(eloquence|speech\.synthesis\.voice\.(?!Alex))/;
const NOVELTY_NAME =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)( \(|$)/;

/**
 * The best voice for a language, if the device has one. A remote voice is never used, since that would send the table's
 * words to somebody else's server. An ordinary voice comes before a novelty. Then come the accent that the reader has
 * asked the browser for, the language's most usual accent (fr-FR for French), and the system's default voice.
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language Such as "fr".
 * @param {readonly string[]} preferred The browser's language tags.
 */
export function bestVoice(voices, language, preferred) {
  // eslint-disable-next-line no-restricted-syntax -- this is Intl.Locale's method, which Safari 14 has.
  const accents = [...preferred, `${language}-${new Intl.Locale(language).maximize().region}`];
  /** Android writes "fr_FR". @param {SpeechSynthesisVoice} voice */
  const tag = (voice) => voice.lang.replace("_", "-");
  /** @param {SpeechSynthesisVoice} voice */
  const novelty = (voice) => Number(NOVELTY_URI.test(voice.voiceURI) || NOVELTY_NAME.test(voice.name));
  /** @param {SpeechSynthesisVoice} voice */
  const accent = (voice) => [...accents, tag(voice)].indexOf(tag(voice));
  const usable = voices.filter((voice) => voice.localService && tag(voice).split("-")[0] === language);
  usable.sort((a, b) => novelty(a) - novelty(b) || accent(a) - accent(b) || Number(b.default) - Number(a.default));
  return usable.at(0);
}
