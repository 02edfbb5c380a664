// A figure's position as a part of a URL's fragment: its JSON without the outer brackets.

/** @param {unknown[]} position */
export const encodePosition = (position) => encodeURI(JSON.stringify(position).slice(1, -1));

/**
 * @param {string} text A result of `encodePosition`, or whatever a user made of it.
 * @returns {unknown[]} The steps, which Python validates. Empty if `text` is not JSON.
 */
export function decodePosition(text) {
  try {
    return JSON.parse(`[${decodeURIComponent(text)}]`);
  } catch {
    return [];
  }
}
