import { onReturn } from "../site/dom.js";

/** A phone or a projector that sleeps between heats would miss the next. Only HTTPS allows this. */
export function keepAwake() {
  const ask = () => navigator.wakeLock?.request("screen").catch(() => {});
  onReturn(ask);
  ask();
}
