// The path's list of chapters. Its marks are filled in here, so that the page also works offline.
import { catchUp, marks, nextUnsolved } from "../puzzles/marks.js";
import { fill, find, findAll, onReturn, reveal } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

const list = find("#chapters");
/** @param {ParentNode} within */
const linksIn = (within) => /** @type {HTMLAnchorElement[]} */ (findAll("a", within));
/** @param {HTMLAnchorElement} link */
const idOf = (link) => link.hash.slice(1);
/** The puzzle whose chapter was last opened for the player. @type {string | undefined} */
let pointedTo;

/** @param {string} mark @param {number} number */
function label(mark, number) {
  if (mark === "clean") return gettext("Puzzle {number}, solved with a star", { number });
  if (mark === "solved") return gettext("Puzzle {number}, solved", { number });
  return gettext("Puzzle {number}", { number });
}

function draw() {
  const stars = marks();
  const ids = linksIn(list).map(idOf);
  const next = nextUnsolved(ids);
  const tally = (/** @type {string[]} */ some) =>
    // Translators: puzzles: "3 of 8 solved".
    gettext("{solved} of {count} solved", {
      solved: some.filter((id) => stars.has(id)).length,
      count: some.length,
    });
  for (const chapter of list.querySelectorAll("details")) {
    const [links, dots] = [linksIn(chapter), findAll(".dots i", chapter)];
    for (const [place, link] of links.entries()) {
      const id = idOf(link);
      const mark = stars.get(id) ? "clean" : stars.has(id) ? "solved" : "unsolved";
      link.dataset.mark = dots[place].dataset.mark = mark;
      link.ariaLabel = label(mark, place + 1);
      link.ariaCurrent = id === next ? "step" : null;
      if (id === next && next !== pointedTo) chapter.open = true;
    }
    fill({ count: tally(links.map(idOf)) }, chapter);
  }
  pointedTo = next;
  fill({ total: tally(ids) });
  reveal({ new: !stars.size, begun: stars.size > 0, unfinished: Boolean(next), finished: !next });
}

async function refresh() {
  draw();
  await catchUp();
  draw();
}

onReturn(refresh);
addEventListener("storage", draw);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
refresh();
