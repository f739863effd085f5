// Has the browser make or use a passkey, and sends the result with templates/passkeys/button.html.
import { fill, find, reveal } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** The helper that django-allauth ships, which turns the browser's bytes into JSON and back.
 * @type {{supported(): boolean, create(options: object): Promise<object>, get(options: object): Promise<object>}} */
const helper = /** @type {any} */ (window).webauthnJSON;
const form = /** @type {HTMLFormElement} */ (find("[data-challenge]"));
/** The sentence for each of the browser's errors, and for each status. @type {Record<string, string>} */
const PROBLEMS = {
  NotAllowedError: gettext("No passkey was used. You can try again."),
  InvalidStateError: gettext("This device already has a passkey for your account."),
  429: gettext("There have been too many tries from here. Wait a minute."),
};
const FAILED = gettext("That did not work. Check your connection, reload the page and try again.");
let isAsking = false;

async function credential() {
  const token = String(new FormData(form).get("csrfmiddlewaretoken"));
  const headers = { "X-CSRFToken": token };
  const reply = await fetch(form.dataset.challenge ?? "", { method: "POST", headers });
  if (!reply.ok) throw new DOMException("No challenge came", String(reply.status));
  const { create, get } = await reply.json();
  return form.querySelector("[name=name]") ? helper.create(create) : helper.get(get);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isAsking) return;
  isAsking = true;
  fill({ "passkey-problem": "" });
  try {
    find("[name=credential]", form).setAttribute("value", JSON.stringify(await credential()));
    form.submit();
  } catch (/** @type {any} */ error) {
    fill({ "passkey-problem": PROBLEMS[error.name] ?? FAILED });
    isAsking = false;
  }
});
// The back button brings a page back as it was left.
addEventListener("pageshow", () => {
  isAsking = false;
});
reveal({ passkeys: helper.supported(), "no-passkeys": !helper.supported() });
