import { Board } from "../board/board.js";
import { dealCode, deckFromCode, shuffled } from "../engine/deals.js";
import { deckOfGrade, grade } from "../engine/difficulty.js";
import { faceUp, penaltyMs } from "../play/game.js";
import { Guard } from "../play/guard.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { Records } from "../play/records.js";
import { hasMovedACard, SavedGames } from "../play/saved-practice.js";
import { queueUpload, uploadWaiting } from "../play/uploads.js";
import { dialog, fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { dayName } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { preference } from "../site/preferences.js";
import { share } from "../site/share.js";
import { shelf } from "../site/storage.js";
import { fillOutcome } from "./outcome.js";
import { showNoStanding, showStanding } from "./practice-result.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Scale } from "../engine/difficulty.js" */
/** @import { Variant } from "../engine/rules.js" */
/** @import { SavedPractice } from "../play/local-game.js" */

/** By the deal's grade. @type {Record<string, string>} */
const SUBTITLES = {
  // Translators: a noun: play that is not ranked.
  ungraded: gettext("Practice"),
  easy: gettext("Easy practice"),
  medium: gettext("Medium practice"),
  hard: gettext("Hard practice"),
};

/** @type {Variant} */
const variant = pageData("variant");
/** @type {Board} */
const board = new Board(find(".game"), { P: () => setPaused(!board.table?.paused) });
const query = new URLSearchParams(location.search);
const linked = deckFromCode(query.get("deal") ?? "");
const saves = new SavedGames(variant, linked !== null);
const records = new Records(variant.id);
/** Null for a face-up variant, whose graded deals come from the dealer. @type {Scale | null} */
const scale = pageData("scale");
const wantedGrade = () => (preference("trueShuffle") ? "any" : String(preference("difficulty")));
const dealer = faceUp.Dealer && new faceUp.Dealer(variant, wantedGrade);
/** @param {() => void} action One that may deal. */
const whenReady = (action) => (dealer ? dealer.whenReady(action) : action());

/** @type {LocalGame} */
let game;
/** False for a deal that this tab has shown and not yet written down. */
let wasSaved = false;
/** What to do if the player agrees to give up the game. */
let afterGivingUp = () => {};

const dealLink = () => `${location.origin}${location.pathname}?deal=${dealCode(game.saved().deck)}`;
const snapshot = () => ({ ...game.saved(), paused: board.table?.paused });

/** @returns {SavedPractice} */
function freshGame() {
  const graded = dealer?.take();
  const winnable = () =>
    graded?.deck ?? faceUp.winnableDeck?.(variant) ?? deckOfGrade(variant, scale, wantedGrade());
  const deck = preference("trueShuffle") ? shuffled() : winnable();
  return { ...unplayed(deck), seen_before: false, grade: graded?.grade };
}

/** @param {Card[]} deck @returns {SavedPractice} */
function replayOf(deck) {
  records.noteReplay(deck);
  return { ...unplayed(deck), seen_before: true };
}

/** A game that an earlier release saved does not say. @param {SavedPractice} record */
const wasSeenBefore = ({ seen_before = linked !== null, deck }) =>
  seen_before || records.wasReplayed(deck);

/** @param {SavedPractice} record */
const setsNoRecord = (record) => Boolean(record.guarded) || wasSeenBefore(record);

/** Whether the saved game is this tab's, with nothing added by another. */
function isUpToDate() {
  const mine = game.saved();
  const saved = saves.get(mine.deck);
  if (!saved) return !wasSaved;
  const hasMore = saved.moves.length > mine.moves.length || (saved.guarded && !mine.guarded);
  return saved.id === mine.id && !hasMore;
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
  board.show(game).veto = warningFrom(new Guard());
  game.addEventListener("change", follow);
  showPaused(Boolean(record.paused));
  reveal({ spare: saves.spare(record.deck) !== null, "upload-refused": false });
  fill({ "game-day": subtitle(record) });
}

/** @param {Guard} guard @returns {(move: string) => string | null} */
const warningFrom = (guard) => (move) => {
  if (!preference("guard") || !guard.stops(game.view(), move, performance.now())) return null;
  game.noteGuarded();
  save();
  return gettext("Too early: not all four are showing. Tap it again to park it anyway.");
};

/** The grade of a true shuffle would tell whether it can be won. @param {SavedPractice} record */
function subtitle({ deck, grade: known }) {
  const day = new URLSearchParams(location.search).get("day") ?? "";
  if (linked?.join() === deck.join() && Date.parse(day)) {
    // Translators: {day} is "Friday 1 January".
    return gettext("{day}, unranked", { day: dayName(day) });
  }
  const isChosen = preference("difficulty") !== "any" && !preference("trueShuffle") && !linked;
  const name = isChosen ? (known ?? grade(variant, scale, deck)) : "ungraded";
  return SUBTITLES[name];
}

/** @param {SavedPractice} record */
function play(record) {
  show(record);
  follow();
}

function follow() {
  if (game.view().finished) {
    count(game.saved());
    fillOutcome(game, gettext("Game over"));
    tellOfRecords();
    board.cover("result");
  }
  save();
}

function tellOfRecords() {
  const [view, record] = [game.view(), game.saved()];
  const isWon = view.status === "won";
  if (!isWon) return showNoStanding("");
  if (setsNoRecord(record)) return showNoStanding(record.guarded ? "guarded" : "seen-before");
  const score_ms = game.elapsedMs() + penaltyMs(view);
  const win = { id: record.id, score_ms, grade: grade(variant, scale, record.deck) };
  showStanding(win, records.add(win));
}

/** @param {SavedPractice} finished */
function count(finished) {
  queueUpload(variant.id, { ...finished, seen_before: setsNoRecord(finished) });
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
  play(freshGame());
  history.replaceState(null, "", linked ? dealLink() : location.pathname);
}

/** A choice takes effect at once, unless that would end a game or leave a friend's deal. */
function followChoice() {
  const isShuffled = Boolean(preference("trueShuffle"));
  document.querySelector("#difficulty")?.toggleAttribute("disabled", isShuffled);
  if (!game) return;
  whenReady(() => {
    catchUp();
    if (!linked && !hasMovedACard(game.saved())) newDeal();
  });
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
  show(saved ?? (linked ? replayOf(deck) : freshGame()));
  if (!saved) board.say(gettext("That game ended in another tab. This is a new one."));
}

const refreshRecords = () => records.refresh();

function open() {
  followChoice();
  dealer?.prepare();
  play(saves.get(linked ?? []) ?? (linked ? replayOf(linked) : freshGame()));
  if (saves.spare(game.saved().deck)) {
    // Translators: "Deal" is the button that opens the menu of deals.
    board.say(gettext("You have another unfinished game, under Deal."));
  }
  if (query.has("deal") && !linked) {
    board.say(gettext("That deal link is incomplete, so this is another deal."));
  }
  uploadWaiting().then(tellOfRefusedUploads).then(refreshRecords);
}

// All that follows needs a game on the table.
if (dealer && !linked && !saves.get([])) {
  await new Promise((resolve) => dealer.whenReady(() => resolve(null)));
}
onClick({
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  restart: () =>
    leaveFor(() => play({ ...replayOf(game.saved().deck), grade: game.saved().grade })),
  "new-deal": () => whenReady(() => leaveFor(newDeal)),
  "give-up": giveUp,
  "switch-game": switchToSpare,
  "share-deal": () => share(dealLink()),
});
document.addEventListener("visibilitychange", stopClockIfHidden);
addEventListener("pagehide", stopClockIfHidden);
addEventListener("storage", catchUp);
addEventListener("saved", refreshRecords);
find("#deal-menu").addEventListener("change", ({ target }) => {
  if (/** @type {HTMLInputElement} */ (target).name !== "guard") followChoice();
});
onReturn(refreshRecords);
onReturn(() => document.hidden || catchUp());
open();
