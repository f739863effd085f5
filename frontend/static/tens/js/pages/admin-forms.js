// Runs on every page of the admin.
import { find, onClick, reveal } from "../site/dom.js";
import { sendFormsOnce } from "../site/send-once.js";

async function copyLink() {
  const box = /** @type {HTMLInputElement} */ (find("#link"));
  box.select();
  // Over plain HTTP there is no clipboard.
  const copied = await navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  reveal({ copied: Boolean(copied), selected: !copied });
}

sendFormsOnce();
onClick({ copy: copyLink });
