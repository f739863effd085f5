import "./setting.js";
import assert from "node:assert/strict";
import test from "node:test";
import { shortcutOf } from "../../../frontend/static/tens/js/board/keys.js";

const [CTRL, META, SHIFT, ALT] = ["ctrl", "meta", "shift", "alt"].map((name) => ({
  [`${name}Key`]: true,
}));

const CASES = [
  ["a digit", "7", "Digit7", {}, "7"],
  ["the number pad's 0", "0", "Numpad0", {}, "T"],
  ["the number pad without Num Lock", "Home", "Numpad7", {}, ""],
  ["a capital", "K", "KeyK", SHIFT, "K"],
  ["French è", "è", "Digit7", {}, "7"],
  ["a French quotation mark", '"', "Digit3", {}, "3"],
  ["French &", "&", "Digit1", {}, "A"],
  ["a French digit, with Shift", "7", "Digit7", SHIFT, "7"],
  ["French A, where others have Q", "a", "KeyQ", {}, "A"],
  ["an English bracket", ")", "Digit0", SHIFT, ""],
  ["Russian л", "л", "KeyK", {}, "K"],
  ["a Russian question mark", "?", "Digit7", SHIFT, "?"],
  ["a Thai vowel mark", "ึ", "Digit7", {}, "7"],
  ["an Arabic question mark", "؟", "Slash", SHIFT, "?"],
  ["the Greek Q key", ";", "KeyQ", { keyCode: 81 }, "Q"],
  ["Dvorak's apostrophe, where others have Q", "'", "KeyQ", { keyCode: 222 }, ""],
  ["Bépo's è, where others have T", "è", "KeyT", { keyCode: 84 }, ""],
  ["a question mark by AltGr", "?", "KeyW", { ...CTRL, ...ALT }, "?"],
  ["Ctrl+Z", "z", "KeyZ", CTRL, "undo"],
  ["⌘Z", "z", "KeyZ", META, "undo"],
  ["Ctrl+Shift+Z", "Z", "KeyZ", { ...CTRL, ...SHIFT }, "redo"],
  ["Ctrl+Y", "y", "KeyY", CTRL, "redo"],
  ["German Ctrl+Z", "z", "KeyY", CTRL, "undo"],
  ["Russian Ctrl+Z", "я", "KeyZ", CTRL, "undo"],
  ["Ctrl+Z held down", "z", "KeyZ", { ...CTRL, repeat: true }, ""],
  ["the browser's Ctrl+K", "k", "KeyK", CTRL, ""],
  ["the browser's Alt+7", "7", "Digit7", ALT, ""],
];
for (const [name, key, code, rest, wanted] of CASES) {
  test(`${name} is ${wanted || "no shortcut"}`, () => {
    assert.equal(shortcutOf({ key, code, keyCode: 0, ...rest }), wanted);
  });
}
