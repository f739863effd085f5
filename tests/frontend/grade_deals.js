// Grades the deals on standard input, and deals one of each grade, for test_grading.py.
import { readFileSync } from "node:fs";
import { deckOfGrade, grade, scarcity } from "../../frontend/static/tens/js/engine/difficulty.js";

globalThis.crypto ??= (await import("node:crypto")).webcrypto;

const { variant, scale, decks } = JSON.parse(readFileSync(0, "utf8"));
const graded = decks.map((deck) => [scarcity(variant, deck), grade(variant, scale, deck)]);
const dealt = [...new Set(scale.grades)].map((wanted) => deckOfGrade(variant, scale, wanted));
console.log(JSON.stringify({ graded, dealt }));
