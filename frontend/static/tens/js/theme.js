// A classic script in the head, so that the chosen look is in place before the first paint.
try {
  const preferences = JSON.parse(localStorage.getItem("tens:1:device:preferences") ?? "{}");
  Object.assign(document.documentElement.dataset, preferences);
} catch {
  // Storage is withheld, and the defaults stand.
}
