// Keeps a form from being posted twice, on the site and in the admin. Where this cannot run,
// frontend/form_receipts.py answers the second post as it did the first.

// A download, or a press on Stop, leaves the page where it is, and the form has to work again.
const BUSY_MS = 5000;

/** @param {unknown} form @returns {form is HTMLFormElement} */
const posts = (form) =>
  form instanceof HTMLFormElement && form.getAttribute("method")?.toLowerCase() === "post";

/** @param {Element} form */
const release = (form) => form.removeAttribute("aria-busy");

/** @param {SubmitEvent} event */
function refuseWhileBusy(event) {
  const form = event.target;
  if (!posts(form) || event.defaultPrevented) return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  // Not `disabled`, which would drop the pressed button's value and the keyboard's focus.
  form.setAttribute("aria-busy", "true");
  setTimeout(release, BUSY_MS, form);
}

/**
 * On a quick site the second half of a double click lands on the next page, whose button in that
 * place may be the same one again, or Remove for the next member.
 * @param {MouseEvent} event
 */
function refuseSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element)) return;
  const button = /** @type {HTMLButtonElement | null} */ (event.target.closest("button, input"));
  if (button?.type === "submit" && posts(button.form)) event.preventDefault();
}

export function sendFormsOnce() {
  addEventListener("submit", refuseWhileBusy);
  addEventListener("click", refuseSecondClick);
  // The back button brings a page back as it was left.
  addEventListener("pageshow", (event) => {
    if (event.persisted) document.querySelectorAll("form[aria-busy]").forEach(release);
  });
}
