import { Renderer } from "../board/render.js";
import { moveMade } from "../board/words.js";
import { PACK, padded } from "../engine/cards.js";
import { cardsOf, isWon, positionAfter } from "../engine/rules.js";
import { advance, faceUp, penaltyMs, UNPLAYED } from "../play/game.js";
import { api, pause } from "../site/api.js";
import { fill, find, onClick, pageData, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";

// A game left over lunch is not replayed at its true speed.
const LONGEST_WAIT_MS = 3000;
const RETRY_MS = 3000;
/** @type {Record<string, string>} */
const ASIDES = { hint: gettext("Took a hint."), resign: gettext("Resigned.") };

const variant = pageData("variant");
const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
const renderer = new (faceUp.Renderer ?? Renderer)(find(".game"));
find(".game").dataset.panel = "";
find(".table").inert = false;
const { ok, body } = await load();
/** @type {{move: string, at_ms: number}[]} */
const actions = ok ? body.actions : [];
/** In a sprint, one deal after another. @type {string[]} */
const dealt = ok ? body.dealt : [];
const frames = framesOf(actions);
let shownDeal = 0;
let timer = 0;

async function load() {
  for (;;) {
    const reply = await api(`results/${scrubber.dataset.result}/replay/`);
    if (!reply.retryable) return reply;
    fill({ note: gettext("The replay has not arrived. Trying again…") });
    await pause(Math.max(RETRY_MS, reply.waitMs));
  }
}

/** @param {number} deal From 0. */
function deckOf(deal) {
  return padded(dealt.slice(deal * PACK.length));
}

/** How the game stood at first, and after each action. @param {{move: string}[]} log */
function framesOf(log) {
  const found = [{ deal: 0, progress: UNPLAYED }];
  for (const { move } of log) {
    const { deal, progress: before } = found[found.length - 1];
    const progress = advance(before, move);
    const hasNext = dealt.length > (deal + 1) * PACK.length;
    const goesOn = hasNext && isWon(positionAfter(variant, deckOf(deal), progress.line));
    found.push(goesOn ? { deal: deal + 1, progress: UNPLAYED } : { deal, progress });
  }
  return found;
}

/** @param {number} done How many actions have been made. */
function show(done) {
  scrubber.valueAsNumber = done;
  const made = actions.slice(0, scrubber.valueAsNumber);
  const { deal, progress } = frames[made.length];
  const deck = deckOf(deal);
  if (deal !== shownDeal) renderer.reset();
  shownDeal = deal;
  const position = positionAfter(variant, deck, progress.line);
  const coming = cardsOf(actions[made.length]?.move ?? "");
  const piles = position.board.map((card) => ({
    place: card ? deck.indexOf(card) : -1,
    card,
    hinted: coming.includes(card ?? ""),
  }));
  renderer.draw(piles, position, deck);
  const last = made.at(-1);
  // Translators: the cards as they were dealt, before the first move of a replay.
  const start = actions.length
    ? gettext("The deal.")
    : gettext("The deal. No moves are on record.");
  const opening = `${start} ${scrubber.dataset.aboutDay}`;
  const penalty = "penalties" in scrubber.dataset ? penaltyMs(progress) : 0;
  fill({
    cleared: deal * PACK.length + position.cleared,
    note: last ? (ASIDES[last.move] ?? moveMade(last.move)) : opening,
    clock: clockTime(last?.at_ms ?? 0),
    penalty: penalty ? gettext("+{seconds} s", { seconds: penalty / 1000 }) : "",
  });
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  clearTimeout(timer);
  const done = scrubber.valueAsNumber;
  const playing = wanted && done < actions.length;
  fill({ play: playing ? pgettext("replay", "Pause") : pgettext("replay", "Play") });
  reveal({ playing, stopped: !playing });
  timer = 0;
  if (!playing) return;
  const wait = actions[done].at_ms - (actions[done - 1]?.at_ms ?? 0);
  timer = setTimeout(() => goTo(done + 1, true), Math.min(wait, LONGEST_WAIT_MS));
}

/** @param {number} done */
function goTo(done, playing = false) {
  show(done);
  setPlaying(playing);
}

if (ok) {
  scrubber.max = String(actions.length);
  scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
  onClick({
    back: () => goTo(scrubber.valueAsNumber - 1),
    forward: () => goTo(scrubber.valueAsNumber + 1),
    play: () => goTo(scrubber.valueAsNumber % actions.length || 0, !timer),
  });
  show(0);
} else fill({ note: body.detail });
