// Plays Tens from what the page shows, at a steady human pace, and resolves when it has won.
/** @param {{lookMs: number, tapMs: number, parkMs: number}} pace */
export async function playTens({ lookMs, tapMs, parkMs }) {
  const plans = ["A9", "28", "37", "46", "55", "TTTT", "JJJJ", "QQQQ", "KKKK"];
  const piles = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".pile")]);
  /** @param {number} ms */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  /** @param {Element} pile */
  const rankOn = (pile) => pile.querySelector(".card")?.getAttribute("data-rank");
  /** @param {string} plan */
  const pilesFor = (plan) =>
    [...plan].map((rank, tap) => {
      const holders = piles.filter((pile) => rankOn(pile) === rank);
      return holders[plan[0] === plan[1] ? tap : 0];
    });

  /** @type {HTMLElement} */ (document.querySelector('[data-do="start"]')).click();
  while (!document.querySelector("#result:not([hidden])")) {
    // It waits for every card to turn before it looks, so no late card goes unnoticed.
    const turned = piles.every((pile) => rankOn(pile) !== "");
    const taps = turned && plans.map(pilesFor).find((found) => found.every(Boolean));
    await sleep(taps ? lookMs : 1);
    for (const [order, pile] of (taps || []).entries()) {
      if (order) await sleep(taps && taps.length > 2 ? parkMs : tapMs);
      pile.click();
    }
  }
}
