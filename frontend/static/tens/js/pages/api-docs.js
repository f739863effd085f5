// Mends what Swagger UI draws, so that a keyboard and a screen reader can use it.
import { find, findAll } from "../site/dom.js";

function mend() {
  // A link inside a button. The button alone opens the route and puts it in the address.
  for (const link of findAll(".opblock-summary-control a[href]")) link.removeAttribute("href");
  for (const sample of findAll("pre.microlight")) sample.tabIndex = 0;
  for (const body of findAll("textarea.body-param__text")) body.ariaLabel = "Request body";
  for (const field of findAll("[data-param-name] :is(input, select)")) {
    field.ariaLabel = field.closest("tr")?.dataset.paramName ?? null;
  }
}

new MutationObserver(mend).observe(find("#swagger-ui"), { childList: true, subtree: true });
mend();
