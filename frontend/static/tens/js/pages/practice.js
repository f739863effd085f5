import { Board } from "../board/board.js";
import { dealCode, deckFromCode, shuffled, winnableDeck } from "../engine/deals.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { hasMovedACard, SavedGames } from "../play/saved-practice.js";
import { queueUpload, uploadWaiting } from "../play/uploads.js";
import { dialog, fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { dayName } from "../site/format.js";
import { preference } from "../site/preferences.js";
import { share } from "../site/share.js";
import { shelf } from "../site/storage.js";
import { fillOutcome } from "./outcome.js";

/** @import { Variant } from "../engine/rules.js" */
/** @import { SavedPractice } from "../play/local-game.js" */

/** @type {Variant} */
const variant = pageData("variant");
/** @type {Board} */
const board = new Board(find(".game"), { P: () => setPaused(!board.table?.paused) });
const query = new URLSearchParams(location.search);
const linked = deckFromCode(query.get("deal") ?? "");
const saves = new SavedGames(variant, linked !== null);

/** @type {LocalGame} */
let game;
/** False for a deal that this tab has shown and not yet written down. */
let wasSaved = false;
/** What to do if the player agrees to give up the game. */
let afterGivingUp = () => {};

const freshDeck = () => (preference("trueShuffle") ? shuffled() : winnableDeck(variant));
const dealLink = () => `${location.origin}${location.pathname}?deal=${dealCode(game.saved().deck)}`;
const snapshot = () => ({ ...game.saved(), paused: board.table?.paused });

/** Whether the saved game is this tab's, with nothing added by another. */
function isUpToDate() {
  const mine = game.saved();
  const saved = saves.get(mine.deck);
  return saved ? saved.id === mine.id && saved.moves.length <= mine.moves.length : !wasSaved;
}

function save() {
  wasSaved = !game.view().finished;
  if (wasSaved) saves.put(snapshot());
  else saves.remove(snapshot());
}

/** Puts a game on the table. It writes nothing, since another tab may be playing it.
 * @param {SavedPractice} record */
function show(record) {
  game = new LocalGame(variant, record);
  board.show(game);
  game.addEventListener("change", follow);
  showPaused(Boolean(record.paused));
  reveal({ spare: saves.spare(record.deck) !== null, "upload-refused": false });
}

/** @param {SavedPractice} record */
function play(record) {
  show(record);
  follow();
}

function follow() {
  if (game.view().finished) {
    count(game.saved());
    fillOutcome(game, "Game over");
    board.cover("result");
  }
  save();
}

/** @param {SavedPractice} finished */
function count(finished) {
  queueUpload(variant.id, finished);
  uploadWaiting().then(tellOfRefusedUploads);
}

function tellOfRefusedUploads() {
  const untold = shelf.keys("refused:").filter((key) => !shelf.get(key).told);
  for (const key of untold) shelf.set(key, { ...shelf.get(key), told: true });
  if (!untold.length) return;
  reveal({ "upload-refused": true });
  board.say(find('[data-if="upload-refused"]').textContent ?? "");
}

/** Leaving a game in which a card has moved counts as resigning it, so that is asked first.
 * @param {() => void} dealNext */
function leaveFor(dealNext) {
  catchUp();
  if (game.view().finished || !hasMovedACard(game.saved())) return dealNext();
  afterGivingUp = dealNext;
  dialog("#give-up").showModal();
}

function giveUp() {
  const left = game.saved();
  const { moves, times_ms, elapsed_ms } = left;
  count({ ...left, moves: [...moves, "resign"], times_ms: [...times_ms, elapsed_ms] });
  afterGivingUp();
}

function newDeal() {
  if (linked) saves.remove(game.saved());
  play(unplayed(freshDeck()));
  fill({ "game-day": "Practice" });
  history.replaceState(null, "", linked ? dealLink() : location.pathname);
}

function switchToSpare() {
  catchUp();
  const spare = saves.spare(game.saved().deck);
  if (!spare) return;
  saves.swap(snapshot(), spare);
  play(spare);
}

/** @param {boolean} paused */
function showPaused(paused) {
  game.runClock(!paused && !document.hidden);
  board.table?.setPaused(paused);
  board.cover(paused ? "paused" : null);
}

/** @param {boolean} paused */
function setPaused(paused) {
  if (game.view().finished) return;
  showPaused(paused);
  save();
}

/** The clock stops while the page is out of sight. */
function stopClockIfHidden() {
  game.runClock(!document.hidden && !board.table?.paused);
  if (wasSaved && isUpToDate()) save();
}

/** Takes up what another tab has done with this game. */
function catchUp() {
  if (isUpToDate()) return;
  const { deck } = game.saved();
  const saved = saves.get(deck);
  wasSaved = saved !== null;
  show(saved ?? unplayed(linked ? deck : freshDeck()));
  if (!saved) board.say("That game ended in another tab. This is a new one.");
}

function open() {
  play(saves.get(linked ?? []) ?? unplayed(linked ?? freshDeck()));
  const day = query.get("day") ?? "";
  if (linked && Date.parse(day)) fill({ "game-day": `${dayName(day)}, unranked` });
  if (saves.spare(game.saved().deck)) board.say("You have another unfinished game, under Deal.");
  if (query.has("deal") && !linked) {
    board.say("That deal link is incomplete, so this is another deal.");
  }
  uploadWaiting().then(tellOfRefusedUploads);
}

onClick({
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  restart: () => leaveFor(() => play(unplayed(game.saved().deck))),
  "new-deal": () => leaveFor(newDeal),
  "give-up": giveUp,
  "switch-game": switchToSpare,
  "share-deal": () => share(dealLink()),
});
document.addEventListener("visibilitychange", stopClockIfHidden);
addEventListener("pagehide", stopClockIfHidden);
addEventListener("storage", catchUp);
onReturn(() => document.hidden || catchUp());
open();
