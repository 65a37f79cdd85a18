import { preferences } from "./preferences.js";

const TUNES = { peg: [520], hint: [440, 587], tick: [392], go: [784], won: [523, 659, 784, 1047], lost: [330, 247] };
/** @type {Record<string, number[]>} */
const BUZZES_MS = { hint: [15], go: [40], won: [40, 60, 40, 60, 90], lost: [90] };
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function playSound(tune) {
  // Browsers keep a page silent until it has been touched.
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  if (BUZZES_MS[tune]) navigator.vibrate?.(BUZZES_MS[tune]);
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}
