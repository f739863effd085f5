// Pieces of a page that the server renders later.

/**
 * Our own template's output, in which every name is already escaped. Null if it cannot be had.
 * @param {string} path
 */
export async function fragment(path) {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(8000) });
    if (!response.ok) return null;
    return document.createRange().createContextualFragment(await response.text());
  } catch {
    return null;
  }
}
