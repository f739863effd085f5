import { findAll } from "./dom.js";
import { device } from "./storage.js";

/** @type {Record<string, string | boolean>} */
const DEFAULTS = {
  theme: "auto",
  fourColour: false,
  largePrint: false,
  sound: false,
  keys: true,
  clock: true,
  guard: false,
  trueShuffle: false,
  difficulty: "any",
};

/** @param {string} name @returns {string | boolean} */
export const preference = (name) => device.get("preferences")?.[name] ?? DEFAULTS[name];

/** Ties each input[data-preference] to the preference that it names. */
export function bindPreferences() {
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("[data-preference]"))) {
    const isRadio = input.type === "radio";
    input.checked = preference(input.name) === (isRadio ? input.value : true);
    input.addEventListener("change", () => {
      const value = isRadio ? input.value : input.checked;
      device.set("preferences", { ...device.get("preferences"), [input.name]: value });
      document.documentElement.dataset[input.name] = String(value);
    });
  }
}
