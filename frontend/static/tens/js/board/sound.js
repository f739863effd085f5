import { preference } from "../site/preferences.js";

/** Notes in hertz. @type {Record<string, number[]>} */
const TUNES = {
  pair: [523, 659],
  single: [587],
  park: [392],
  sweep: [392, 523, 659],
  undo: [440, 349],
  refused: [196],
  won: [523, 659, 784, 1047],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name @param {number[]} [tune] For one that is not listed. */
export function chime(name, tune = TUNES[name]) {
  if (!preference("sound") || !tune) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [order, frequency] of tune.entries()) {
    const start = audio.currentTime + order * 0.07;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.05, start).exponentialRampToValueAtTime(0.0005, start + 0.22);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.25);
  }
}
