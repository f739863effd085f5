// A race's page: which panel or game to show, from the latest news of the race.
import { Board } from "../board/board.js";
import { nothingQueued, ServerGame, savedRace } from "../play/server-game.js";
import { Feed } from "../race/feed.js";
import { drawLobby } from "../race/lobby.js";
import { drawPodium, drawRating, shareText } from "../race/podium.js";
import { Rivals } from "../race/rivals.js";
import { ownSeat } from "../race/rows.js";
import { api, sendOnLeaving } from "../site/api.js";
import { fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { gettext, pgettext } from "../site/i18n.js";
import { share } from "../site/share.js";
import { followConnection } from "./connection.js";
import { fillOutcome } from "./outcome.js";

/** @import { Variant } from "../engine/rules.js" */
/** @import { Session } from "../play/server-game.js" */
/** @import { Race } from "../race/feed.js" */
/** @import { Reply } from "../site/api.js" */

const OFFER_AFTER_MS = 4000;
const STOOD_UP_AFTER_MS = 15_000;
const RETRY_MS = 1000;
const CLOSINGS = ["removed", "cancelled", "expired", "deserted", "final-closed", "trouble"];
/** Why a race of each kind may be over without having started. @type {Record<string, string>} */
const UNRACED = { quick: "deserted", final: "final-closed" };

/** @type {Variant} */
const variant = pageData("variant");
/** The race to show, or else the body of the request that opens one.
 * @type {{id?: string, wish?: object}} */
const opening = pageData("opening");
const board = new Board(find(".game"));
const pageTitle = document.title;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/** All that belongs to the race on show, so that a rematch starts afresh. */
class Visit {
  /** @type {ServerGame | null} */
  game = null;
  /** @type {Rivals | null} */
  rivals = null;
  enteredAt = performance.now();
  startsAt = Number.POSITIVE_INFINITY;
  /** When the cards were asked for, if this page did that. @type {number | undefined} */
  askedAt = undefined;
  hasAskedForRecording = false;
  hasSteppedOut = false;
  /** The outcome for which ratings were last fetched. */
  ratedFor = "";

  /** @param {Race} race */
  constructor(race) {
    this.race = race;
    this.feed = new Feed(race.id);
  }
}

/** @type {Visit | null} */
let visit = null;
/** One request at a time, so that a second tap does nothing. */
let isBusy = false;
let wasOutOfReach = false;
let nextTryAt = 0;
let hasLeft = false;
/** Following a room's link asks for a seat, once. A reload or Back asks for nothing. */
let isInvited = (arrival?.type ?? "navigate") === "navigate";
/** A hidden tab gives up its seat in a quick race's lobby, even to reload, and takes one again. */
let isQueueing = arrival?.type === "reload" && history.state === "queueing";

/** @param {boolean} isNow */
function setQueueing(isNow) {
  isQueueing = isNow;
  if (isNow !== (history.state === "queueing")) history.replaceState(isNow ? "queueing" : null, "");
}

/** @param {Race} race */
function show(race) {
  if (race.id !== visit?.race.id) enter(race);
  if (!visit) return;
  // A visitor becomes a guest by taking a seat.
  if (race.you && !visit.race.you && race.session !== undefined) visit.feed.reopen();
  // A slow reply may be older than the stream's news, and still bring the cards.
  if (race.revision >= visit.race.revision) {
    // A refusal in the lobby must not put off the taking of the cards.
    if (race.status !== visit.race.status && Number.isFinite(nextTryAt)) nextTryAt = 0;
    const isCountingAfresh = race.status === "counting" && race.closes_at !== visit.race.closes_at;
    if (isCountingAfresh) visit.startsAt = Number.POSITIVE_INFINITY;
    visit.race = race;
  }
  // A countdown stops if only one racer is left.
  if (visit.race.starts_in_ms === null) visit.startsAt = Number.POSITIVE_INFINITY;
  else if (race.starts_in_ms !== null && race.closes_at === visit.race.closes_at) {
    visit.startsAt = Math.min(visit.startsAt, performance.now() + race.starts_in_ms);
  }
  if (race.session && race.session.id !== visit.game?.session.id) play(visit, race.session);
  visit.rivals?.follow(visit.race);
  const own = ownSeat(visit.race);
  const { kind, status, joinable, next } = visit.race;
  // Another tab has closed, or this one's word of its reload came late. A look takes that back.
  const isTakenForGone = own?.away && own.state === "ready" && race.session === undefined;
  if (isTakenForGone && !document.hidden && !visit.hasSteppedOut) visit.feed.ask();
  if (own || kind !== "room" || !joinable) isInvited = false;
  if (own) setQueueing(kind === "quick" && status === "waiting" && !hasLeft);
  if (kind === "final" && next && !hasLeft) {
    // Its room has been opened again.
    hasLeft = true;
    location.replace(`/races/${next}/`);
  }
  // It was finished in another tab, or by the clock or a moderator.
  if (own?.state !== "playing" && visit.game?.session.score_ms === null) visit.game.catchUp();
  draw();
  tick();
}

/** @param {Race} race */
function enter(race) {
  visit?.feed.close();
  visit = new Visit(race);
  const { feed } = visit;
  feed.addEventListener("race", (event) => {
    if (wasOutOfReach) fill({ problem: "" });
    show(/** @type {CustomEvent} */ (event).detail);
  });
  feed.addEventListener("gone", () => location.reload());
  feed.addEventListener("reach", () => reveal({ "cut-off": feed.isCutOff }));
  board.clear();
  reveal({ "offers-recording": false, "no-recording": false, "stood-up": false });
  fill({
    "game-day":
      race.kind === "challenge" ? pgettext("kind of race", "Challenge") : pgettext("noun", "Race"),
    rating: "",
  });
  const path = new URL(race.url).pathname;
  history.replaceState(history.state, "", path);
  for (const link of document.querySelectorAll('a[href*="?next="]')) {
    /** @type {HTMLAnchorElement} */ (link).search = `?next=${path}`;
  }
}

/** @param {Visit} here @param {Session} session */
function play(here, session) {
  const saved = savedRace(variant, session.id);
  const game = new ServerGame(variant, saved?.queue.length ? saved : nothingQueued(session));
  here.game = game;
  here.rivals = new Rivals(here.race, game, (sentence) => board.announce(sentence));
  board.show(game, session.version ? undefined : here.askedAt);
  game.addEventListener("change", () => {
    if (visit !== here) return;
    if (game.session.score_ms !== null) here.feed.ask();
    draw();
  });
}

function draw() {
  if (!visit) return;
  const { race, game, feed } = visit;
  const own = ownSeat(race);
  const isBefore = race.status === "waiting" || race.status === "counting";
  const mayYetPlay = own ? own.state === "ready" : race.kind === "challenge" && race.joinable;
  feed.watchesWhileHidden = isBefore && ["room", "final"].includes(race.kind);
  const call = race.status === "counting" ? gettext("Starting!") : `(${race.racers.length})`;
  document.title = feed.watchesWhileHidden ? `${call} ${pageTitle}` : pageTitle;

  if (game?.session.score_ms === null) followConnection(board, game);
  else if (race.removed) close("removed");
  else if (race.status === "finished" && race.starts_in_ms === null) {
    close(race.cancelled ? "cancelled" : (UNRACED[race.kind] ?? "expired"));
  } else if (!game && (isBefore || mayYetPlay || own?.state === "playing")) {
    drawLobby(race, isInvited || isQueueing);
    board.cover("lobby");
  } else showResult(visit);
}

/** @param {Visit} here */
async function showResult(here) {
  const { race, game } = here;
  if (game)
    fillOutcome(game, game.session.timed_out ? gettext("Time ran out") : gettext("You stopped"));
  drawPodium(race);
  board.cover("result");
  const outcome = JSON.stringify([race.status, race.revision, race.racers.map((r) => r.place)]);
  if (!race.rated || here.ratedFor === outcome) return;
  if (!here.ratedFor) drawRating(race, null);
  here.ratedFor = outcome;
  const { ok, body } = await api(`races/${race.id}/ratings/`);
  if (visit !== here || here.ratedFor !== outcome) return;
  if (ok) drawRating(here.race, body.pending ? null : body.results);
  else here.ratedFor = "failed";
}

/** @param {string} reason One of CLOSINGS. */
function close(reason) {
  reveal(Object.fromEntries(CLOSINGS.map((each) => [each, each === reason])), find("#closed"));
  board.cover("closed");
}

/**
 * Sends one request about the race, and shows the race that comes back.
 * @param {string} route @param {object} [body] Left out for a GET.
 */
async function send(route, body) {
  if (isBusy) return;
  isBusy = true;
  const reply = await api(route, body);
  [isBusy, nextTryAt] = [false, reply.ok ? 0 : performance.now() + (reply.waitMs || RETRY_MS)];
  wasOutOfReach = !reply.ok && reply.retryable && !reply.waitMs;
  fill({ problem: reply.ok ? "" : reply.body.detail });
  if (reply.ok) show(reply.body);
  else showRefusal(reply);
  stepOutOfQuickLobby();
}

/** @param {Reply} reply */
function showRefusal({ body, retryable }) {
  if (body.code === "cookies_blocked") board.cover("cookies");
  else if (body.code === "removed_from_room") close("removed");
  else if (!visit) close("trouble");
  else if (!retryable) return visit.feed.ask();
  if (retryable) return;
  nextTryAt = Number.POSITIVE_INFINITY;
  visit?.feed.close();
}

/** @param {string} action @param {object} body */
const act = (action, body = {}) => visit && send(`races/${visit.race.id}/${action}/`, body);

const queue = () => send("races/", { variant: variant.id, quick: true });

function start() {
  if (visit && !isBusy) visit.askedAt = performance.now();
  act("start");
}

/** Does what is due without a tap: opening, joining, and taking the cards. */
function tick() {
  if (visit) drawClocks(visit);
  if (document.hidden || isBusy || hasLeft || performance.now() < nextTryAt) return;
  if (!visit) return openRace();
  const { race, game, startsAt } = visit;
  const own = ownSeat(race);
  const isLive = race.kind !== "challenge";
  if (own && !game && own.state !== "ready" && own.state !== "absent") send(`races/${race.id}/`);
  else if (isLive && own?.state === "ready" && performance.now() >= startsAt) start();
  // The lobby that they stepped out of may have started without them.
  else if (!own && isQueueing) queue();
  else if (isInvited && !race.removed) act("join");
  else if (own && race.kind === "quick" && race.status === "waiting") offerRecording(visit);
  else if (race.kind === "room" && race.number > 1 && board.panel === "lobby") offerAnother(visit);
}

function openRace() {
  if (opening.id) return send(`races/${opening.id}/`);
  if (arrival?.type !== "back_forward") return send("races/", opening.wish);
  hasLeft = true;
  location.replace(`/races/${variant.id}/`);
}

/** @param {Visit} here */
function offerAnother({ race, enteredAt }) {
  const isAlone = race.racers.every(({ player, away }) => away || player === race.you);
  const hasWaited = performance.now() > enteredAt + STOOD_UP_AFTER_MS;
  reveal({ "stood-up": isAlone && hasWaited && race.status === "waiting" });
}

async function findAnother() {
  if (visit?.race.status === "waiting") await api(`races/${visit.race.id}/leave/`, {});
  queue();
}

/** @param {Visit} here */
function drawClocks({ startsAt, rivals }) {
  const seconds = Math.ceil((startsAt - performance.now()) / 1000);
  if (Number.isFinite(seconds)) fill({ countdown: Math.max(1, seconds) });
  if (rivals && !rivals.isLive && board.panel === "") rivals.draw();
}

/** @param {Visit} here */
async function offerRecording(here) {
  if (here.hasAskedForRecording || performance.now() < here.enteredAt + OFFER_AFTER_MS) return;
  here.hasAskedForRecording = true;
  const { ok, body, retryable } = await api(`races/${here.race.id}/recording/`);
  if (retryable) {
    [here.hasAskedForRecording, here.enteredAt] = [false, performance.now()];
    return;
  }
  const isThere = ok && body.available;
  if (visit === here) reveal({ "offers-recording": isThere, "no-recording": !isThere });
}

/** A stranger must not be paired with someone who is not looking. They rejoin on coming back. */
function stepOutOfQuickLobby() {
  const race = visit?.race;
  if (document.hidden && race?.kind === "quick" && race.status === "waiting" && race.you) {
    sendOnLeaving(`races/${race.id}/leave/`);
  }
}

/** So that nobody is left to race alone. Coming back before the start keeps the seat. */
function stepOut() {
  if (!visit || hasLeft || visit.hasSteppedOut || ownSeat(visit.race)?.state !== "ready") return;
  visit.hasSteppedOut = true;
  sendOnLeaving(`races/${visit.race.id}/step-out/`);
}

async function leave() {
  hasLeft = true;
  setQueueing(false);
  await api(`races/${visit?.race.id}/leave/`, {});
  location.assign(`/races/${variant.id}/`);
}

/** Under the site's name, if it has one of its own. @param {string} text */
function signed(text) {
  const name = find(".brand").textContent;
  return name === "Tens" ? text : `${name}\n${text}`;
}

function invite() {
  const dare = gettext("Race me at {game}:", { game: variant.name });
  // Outside the sentence, as an app may take the marks that isolate a blank for part of a link.
  share(signed(`${dare} ${visit?.race.url}`));
}

const ratedSwitch = /** @type {HTMLInputElement} */ (find("#rated"));
ratedSwitch.addEventListener("change", async () => {
  ratedSwitch.ariaBusy = "true";
  await act("rated", { rated: ratedSwitch.checked });
  ratedSwitch.ariaBusy = null;
  draw();
});
find("#seats").addEventListener("click", ({ target }) => {
  const row = /** @type {Element} */ (target).closest("button")?.closest("li");
  if (row) act("remove", { player: row.dataset.player });
});
onClick({
  start: () => find('[data-do="start"]').ariaDisabled === "true" || start(),
  join: () => (visit?.race.kind === "quick" ? queue() : act("join")),
  another: findAnother,
  leave,
  rematch: () => act("rematch"),
  recording: () => act("recording"),
  invite,
  "share-race": () => visit && share(signed(shareText(visit.race, variant.name))),
  discard: () => visit?.game?.discard(),
});
document.addEventListener("visibilitychange", stepOutOfQuickLobby);
addEventListener("pagehide", () => {
  stepOut();
  // Its stream must not connect again, which would say that the racer is back.
  visit?.feed.close();
});
document.addEventListener("visibilitychange", () => {
  // Being hidden is all that a phone tells a tab that it closes.
  if (document.hidden && visit?.race.status === "counting") stepOut();
  else if (!document.hidden && visit) visit.hasSteppedOut = false;
});
// The back button may bring the page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  hasLeft = true;
  setQueueing(false);
  location.reload();
});
onReturn(() => {
  if (visit?.game?.session.score_ms === null) visit.game.catchUp();
  tick();
});
setInterval(tick, 50);
tick();
