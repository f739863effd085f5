import { dialog, fill, find } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Shows text that can be selected, and copies it too where the browser allows: over plain HTTP
 * there is neither a clipboard nor a share sheet.
 * @param {string} text
 */
export async function share(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const problem = await navigator.share({ text }).catch((/** @type {Error} */ error) => error);
    if (!problem || problem.name === "AbortError") return;
  }
  const box = /** @type {HTMLTextAreaElement} */ (find("#share-text"));
  box.value = text;
  fill({ copied: gettext("Select the text and copy it.") });
  dialog("#share").showModal();
  box.select();
  await navigator.clipboard?.writeText(text).then(
    () => fill({ copied: gettext("Copied. Paste it anywhere.") }),
    () => {},
  );
}
