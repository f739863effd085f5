"""What must hold of the table on any screen, as a script that any browser can run."""

UPRIGHT = [(320, 568), (360, 640), (375, 553), (375, 667), (390, 750), (390, 844), (430, 932)]
PHONES = [*UPRIGHT, (568, 320), (667, 375), (844, 340), (932, 430)]

FAULTS = """(() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(
        (element) => element.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const name = (element) => element.className || element.textContent;
    const overlap = (a, b, margin) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > -margin &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const faults = [];

    // A phone zooms out to fit what is too wide, and innerWidth grows with it.
    const { scrollWidth, scrollHeight, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

    const felt = box(document.querySelector(".game"));
    const parts = all(`.pile, .buried, .slot, .talon, .history, .hud > *,
        .ghost [data-text=ghost-cleared],
        .rivals li, .note > *, .tools > :is(a, button)`);
    parts.forEach((part, place) => {
        const { left, right, top, bottom } = box(part);
        const spill = [felt.left - left, right - felt.right, felt.top - top, bottom - felt.bottom];
        if (Math.max(...spill) > 0.5) faults.push(`${name(part)} is cut off`);
        const margin = part.matches(".hud > *") ? 8 : -0.5;
        for (const other of parts.slice(place + 1)) {
            if (overlap(box(part), box(other), margin)) {
                faults.push(`${name(part)} meets ${name(other)}`);
            }
        }
    });

    const piles = all(".pile").map((pile) => box(pile.closest(".stack") ?? pile));
    const asRead = piles.toSorted((a, b) => a.y - b.y || a.x - b.x);
    if (!piles.length) faults.push("there are no piles");
    if (asRead.some((pile, place) => pile !== piles[place])) faults.push("the piles change order");
    return faults;
})()"""

# What must hold of any page: nothing reaches past the side, and the header's parts keep apart.
TOO_WIDE = """(() => {
    const width = document.documentElement.clientWidth;
    const faults = [];
    for (const box of document.querySelectorAll("html, .panel, .menu, dialog")) {
        if (box.scrollWidth <= box.clientWidth) continue;
        const sticksOut = (part) => {
            const { left, right } = part.getBoundingClientRect();
            return left < -0.5 || right > width + 0.5;
        };
        const culprit = [...box.querySelectorAll(":not(.scrolls *)")].findLast(sticksOut);
        faults.push(`${box.id || box.localName} scrolls: ${culprit?.outerHTML.slice(0, 80)}`);
    }
    const [brand, nav] = [".brand", ".masthead > nav"].map((part) => document.querySelector(part));
    const [one, other] = [brand, nav].map((part) => part.getBoundingClientRect());
    const meet = one.right > other.left && other.right > one.left && one.bottom > other.top;
    if (meet || brand.scrollWidth > brand.clientWidth) faults.push("the header overlaps itself");
    return faults;
})()"""
