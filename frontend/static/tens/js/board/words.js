// What the board says, on the screen and to a screen reader.
import { cardValue, isFace, isKnown } from "../engine/cards.js";
import { cardsOf, isWon, kindOf, legalMoves, positionAfter } from "../engine/rules.js";
import { parkedTooEarly, solve } from "../engine/solver.js";
import { UNDO_PENALTY_MS } from "../play/game.js";
import { clockTime, listed } from "../site/format.js";
import { gettext, ngettext } from "../site/i18n.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move, Position, Variant } from "../engine/rules.js" */
/** @import { View } from "../play/game.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const ONE_OF_RANK = {
  // Translators: this and the next three are cards. They fill {rank}, always in this one form.
  A: gettext("ace"),
  J: gettext("jack"),
  Q: gettext("queen"),
  K: gettext("king"),
  T: "10",
};
/** Of the ranks that make sets. @type {Record<string, string>} */
const ALL_OF_RANK = {
  // Translators: this and the next three are cards. They fill {ranks}, always in this one form.
  T: gettext("10s"),
  J: gettext("jacks"),
  Q: gettext("queens"),
  K: gettext("kings"),
};

/** @param {Card} card */
export const rankName = (card) => ONE_OF_RANK[card[0]] ?? card[0];

/** @param {Card} card */
export function cardName(card) {
  const rank = rankName(card);
  // Translators: a card's name: "7 of clubs", "king of clubs". It fills {card}, and a list of
  // such names {cards}, with no article and in the nominative. Word those sentences to suit.
  if (card[1] === "C") return gettext("{rank} of clubs", { rank });
  if (card[1] === "D") return gettext("{rank} of diamonds", { rank });
  if (card[1] === "H") return gettext("{rank} of hearts", { rank });
  return gettext("{rank} of spades", { rank });
}

/** @param {Card[]} cards */
export const cardNames = (cards) => listed(cards.map(cardName));

/** @param {Move} move */
export function moveMade(move) {
  const kind = kindOf(move);
  // Translators: a move has been taken back.
  if (kind === "undo") return gettext("Undone.");
  const cards = cardNames(cardsOf(move));
  // Translators: tells of a move just made. {cards} is "3 of spades and 7 of hearts".
  if (kind === "pair") return gettext("Paired {cards}.", { cards });
  // Translators: tells of a move just made.
  if (kind === "single") return gettext("Removed {card}.", { card: cards });
  // Translators: tells of a move just made: the card has gone to a slot of the reserve.
  if (kind === "park") return gettext("Parked {card}.", { card: cards });
  // Translators: tells of a move just made: all the face cards have left at once.
  return kind === "sweep" ? gettext("Swept the board.") : "";
}

/** @param {Card[]} cards @param {Table} _table */
export const cardsTurned = (cards, _table) =>
  // Translators: {cards} names one or more cards that have just been dealt.
  gettext("Dealt {cards}.", { cards: cardNames(cards) });

/** @param {Move} move */
export function advice(move) {
  const [kind, cards] = [kindOf(move), cardNames(cardsOf(move))];
  // Translators: a hint. {cards} is "3 of spades and 7 of hearts".
  if (kind === "pair") return gettext("Pair the {cards}.", { cards });
  if (kind === "single") return gettext("Remove the {card}.", { card: cards });
  if (kind === "park") return gettext("Park the {card}.", { card: cards });
  if (kind === "sweep") return gettext("Only face cards are left. Tap one to sweep them away.");
  return gettext("Nothing more can be cleared.");
}

const FACES_WAIT = gettext("Face cards leave when nothing else is on the board.");

/** @param {Variant} variant @param {Card} card */
function howItsSetLeaves({ set_ranks, set_of_one_rank, talon_waits }, card) {
  const set = listed([...set_ranks].map(rankName));
  const names = { rank: rankName(card), ranks: ALL_OF_RANK[card[0]], set };
  if (set_of_one_rank && talon_waits) {
    // Translators: {rank} is "10", "jack", "queen" or "king", and {ranks} its plural.
    return gettext(
      "A {rank} leaves in a set. Once all four {ranks} show, tap each to park it.",
      names,
    );
  }
  if (set_of_one_rank) {
    // Translators: {rank} is "10", "jack", "queen" or "king", and {ranks} its plural.
    return gettext("A {rank} leaves in a set of all four {ranks}. Tap it to park it.", names);
  }
  if (talon_waits) {
    // Translators: {set} is a list: "jack, queen and king". {rank} is one of them.
    return gettext("A {rank} leaves in a set. Once a {set} show, tap each to park it.", names);
  }
  // Translators: {set} is a list: "jack, queen and king". {rank} is one of them.
  return gettext("A {rank} leaves in a set of a {set}. Tap it to park it.", names);
}

/**
 * For a card that no other can pair with. Empty for one that pairs.
 * @param {Variant} variant @param {Card} card
 */
export function howItLeaves(variant, card) {
  if (variant.single_ranks.includes(card[0])) {
    // Translators: {rank} is "9", "10" or "king".
    return gettext("A {rank} leaves alone: tap it.", { rank: rankName(card) });
  }
  if (variant.set_ranks.includes(card[0])) return howItsSetLeaves(variant, card);
  if (!isFace(card) || variant.all_faces === "nothing") return "";
  return variant.all_faces === "win"
    ? gettext("Face cards stay. Fill the board with them to win.")
    : FACES_WAIT;
}

/**
 * Why a move made with cards on the board is not legal, or null if it is.
 * @param {Position} position @param {Move} move @param {Card[]} cards The move's, in any order.
 */
export function objection(position, move, [first, second]) {
  if (legalMoves(position).includes(move)) return null;
  const { variant, reserve } = position;
  if (move === "sweep") return FACES_WAIT;
  if (second) {
    const [a, b] = [cardValue(first), cardValue(second)];
    const sum = { first: a, second: b, total: a + b, wanted: variant.pair_total };
    const unpairable = howItLeaves(variant, first) || howItLeaves(variant, second);
    // Translators: "8 + 7 is 15, not 10."
    return unpairable || gettext("{first} + {second} is {total}, not {wanted}.", sum);
  }
  if (variant.set_of_one_rank) {
    // Translators: {ranks} is "10s", "jacks", "queens" or "kings".
    return gettext("Finish the set of {ranks} first.", { ranks: ALL_OF_RANK[reserve[0][0]] });
  }
  // Translators: {rank} is "10", "jack", "queen" or "king".
  return gettext("A {rank} is already parked.", { rank: rankName(first) });
}

/** @param {number} undos */
export function costOf(undos) {
  const seconds = (undos * UNDO_PENALTY_MS) / 1000;
  // Translators: what going back will cost. "s" is seconds.
  return ngettext("{count} undo, +{seconds} s", "{count} undos, +{seconds} s", undos, { seconds });
}

/**
 * Why the game cannot go on, and how many undos lead back to before the fault.
 * @param {View} view
 */
export function diagnosis({ deck, position, line }) {
  const { variant, reserve, cleared } = position;
  // A deck with unknown cards is a daily's, and so it is winnable.
  const best = deck.every(isKnown) ? solve(positionAfter(variant, deck)) : null;
  const early = parkedTooEarly(position);
  const undos = early ? line.length - line.indexOf(`park ${reserve[0]}`) : 0;
  const cost = costOf(undos);
  const rank = early ? rankName(reserve[0]) : "";
  if (!best || isWon(best)) {
    // Translators: {rank} is "10", "jack", "queen" or "king".
    return { text: gettext("You parked a {rank} too early.", { rank }), undos, cost };
  }
  if (cleared < best.cleared) {
    // Translators: {rank} is "10", "jack", "queen" or "king".
    const text = gettext("This deal could not be won, and you also parked a {rank} too early.", {
      rank,
    });
    return { text, undos, cost };
  }
  const text = ngettext(
    "This deal could not be won. Best play clears {count} card.",
    "This deal could not be won. Best play clears {count} cards.",
    cleared,
  );
  return { text, undos: 0, cost };
}

/**
 * What the note says before all else. With `undos` it offers the way back, and with 0 a new deal.
 * @param {Table} table @returns {{text: string, undos?: number, cost?: string} | null}
 */
export function trouble(table) {
  const { view } = table;
  const isLost = (table.allTurned() && view.deadEnd) || view.hint === "undo";
  return table.isOpen && isLost ? diagnosis(view) : null;
}

/** @param {Table} table @param {number[]} rows Each pile's. */
export function wholeBoard(table, rows, tellsTime = true) {
  const piles = table.piles().map(({ place, card }) => {
    if (card) return cardName(card);
    return place < 0 ? gettext("Empty pile") : gettext("Face-down card");
  });
  const read = [...new Set(rows)].map((number) => {
    const cards = listed(piles.filter((_, pile) => rows[pile] === number));
    return gettext("Row {number}: {cards}.", { number, cards });
  });
  // Translators: the talon is the cards that have yet to be dealt.
  const talon = gettext("Cards in the talon: {count}.", {
    count: table.view.position.talon.length,
  });
  return [...read, talon, progress(table, tellsTime)].join(" ");
}

/** How a reading of the whole board ends. @param {Table} table @param {boolean} tellsTime */
export function progress(table, tellsTime) {
  const { reserve, cleared } = table.view.position;
  return [
    reserve.length && gettext("Parked: {cards}.", { cards: cardNames(reserve) }),
    // Translators: how many cards have left the table.
    gettext("Cleared: {count}.", { count: cleared }),
    tellsTime && gettext("Time: {time}.", { time: clockTime(table.game.elapsedMs()) }),
  ]
    .filter(Boolean)
    .join(" ");
}
