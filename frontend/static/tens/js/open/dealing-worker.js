// Finds deals of a grade, away from the page's thread.
import { puzzleOfGrade } from "../engine/puzzle-grades.js";

addEventListener("message", ({ data: { variant, scale, grade } }) => {
  postMessage({ grade, deck: puzzleOfGrade(variant, scale, grade) });
});
