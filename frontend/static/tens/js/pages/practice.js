import { Board } from "../board/board.js";
import { dealCode, deckFromCode, shuffled, winnableDeck } from "../engine/deals.js";
import { isPlayable, LocalGame, unplayed } from "../play/local-game.js";
import { queueUpload, uploadWaiting } from "../play/uploads.js";
import { fill, onClick, onReturn, pageData } from "../site/dom.js";
import { dayName } from "../site/format.js";
import { preference } from "../site/preferences.js";
import { share } from "../site/share.js";
import { shelf } from "../site/storage.js";
import { fillOutcome } from "./outcome.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Variant } from "../engine/rules.js" */
/** @import { SavedPractice } from "../play/local-game.js" */

/** @type {Variant} */
const variant = pageData("variant");
/** @type {Board} */
const board = new Board(variant, { P: () => setPaused(!board.table?.paused) });
const query = new URLSearchParams(location.search);
const linked = deckFromCode(query.get("deal") ?? "");
// A deal from a link is saved apart, so that opening one never costs the game in progress.
const slot = `${linked ? "linked" : "practice"}:${variant.id}`;

/** @type {LocalGame} */
let game;

const freshDeck = () => (preference("trueShuffle") ? shuffled() : winnableDeck(variant));
const dealLink = () => `${location.origin}${location.pathname}?deal=${dealCode(game.saved().deck)}`;

/** @returns {SavedPractice | null} */
const stored = () => shelf.get(slot, (record) => isPlayable(variant, record));

/** Whether the saved game is this tab's, with nothing added by another. */
function isUpToDate() {
  const [mine, saved] = [game.saved(), stored()];
  return saved?.id === mine.id && saved.moves.length === mine.moves.length;
}

function save() {
  const record = { ...game.saved(), paused: board.table?.paused };
  shelf.set(slot, game.view().finished ? null : record);
}

/** @param {SavedPractice & {paused?: boolean}} record */
function play(record) {
  game = new LocalGame(variant, record);
  board.show(game);
  game.addEventListener("change", follow);
  setPaused(Boolean(record.paused));
  follow();
}

function follow() {
  if (game.view().finished) {
    queueUpload(variant.id, game.saved());
    uploadWaiting();
    fillOutcome(game, "Game over");
    board.cover("result");
  }
  save();
}

/** A game left after a move counts as resigned. @param {LocalGame} left */
function abandon(left) {
  const { moves, times_ms, ...record } = left.saved();
  if (left.view().finished || !moves.length) return;
  const resigned = { moves: [...moves, "resign"], times_ms: [...times_ms, record.elapsed_ms] };
  queueUpload(variant.id, { ...record, ...resigned });
  uploadWaiting();
}

/** @param {Card[]} deck */
function deal(deck) {
  abandon(game);
  play(unplayed(deck));
}

function newDeal() {
  deal(freshDeck());
  fill({ "game-day": "Practice" });
  history.replaceState(null, "", linked ? dealLink() : location.pathname);
}

/** @param {boolean} paused */
function setPaused(paused) {
  if (game.view().finished) return;
  game.runClock(!paused && !document.hidden);
  board.table?.setPaused(paused);
  board.cover(paused ? "paused" : null);
  save();
}

/** The clock rests while the page is out of sight. */
function mindTheClock() {
  game.runClock(!document.hidden && !board.table?.paused);
  if (isUpToDate()) save();
}

/** Another tab may have played on, or had this game counted, which happens once for each id. */
function catchUp() {
  if (isUpToDate()) return;
  const [mine, saved] = [game.saved(), stored()];
  if (saved && (!linked || String(saved.deck) === String(mine.deck))) play(saved);
  else if (game.view().finished) return;
  else if (linked) play({ ...mine, id: unplayed(mine.deck).id });
  else play(unplayed(freshDeck()));
}

function open() {
  const saved = stored();
  if (saved && (!linked || String(saved.deck) === String(linked))) play(saved);
  else {
    if (saved) abandon(new LocalGame(variant, saved));
    play(unplayed(linked ?? freshDeck()));
  }
  const day = query.get("day") ?? "";
  if (linked && Date.parse(day)) fill({ "game-day": `${dayName(day)}, unranked` });
  if (query.has("deal") && !linked)
    board.say("That deal link is incomplete, so this is another deal.");
}

onClick({
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  restart: () => deal(game.saved().deck),
  "new-deal": newDeal,
  "share-deal": () => share(dealLink()),
});
document.addEventListener("visibilitychange", mindTheClock);
addEventListener("pagehide", mindTheClock);
onReturn(() => document.hidden || catchUp());
open();
