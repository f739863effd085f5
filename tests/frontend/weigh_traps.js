// Weighs the face-up deals on standard input with the dice given, for test_grading.py.
import { readFileSync } from "node:fs";
import { puzzleOfGrade, trapWeight } from "../../frontend/static/tens/js/engine/puzzle-grades.js";
import { positionAfter } from "../../frontend/static/tens/js/engine/rules.js";

globalThis.crypto ??= (await import("node:crypto")).webcrypto;

const { variant, scale, decks, throws } = JSON.parse(readFileSync(0, "utf8"));
const weights = decks.map((deck) => {
  let thrown = 0;
  return trapWeight(positionAfter(variant, deck), scale, () => throws[thrown++ % throws.length]);
});
// With dice that always fall alike, a deal's grade can be checked afterwards.
Math.random = () => 0.5;
const dealt = [...new Set(scale.grades)].map((wanted) => puzzleOfGrade(variant, scale, wanted));
console.log(JSON.stringify({ weights, dealt }));
