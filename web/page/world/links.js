// Builds and parses links to games.

/** @import { GameInfo, Variant } from "#protocol" */

/**
 * Splits a link, which has the form `GAME/SETTINGS/MOVES`.
 * @param {string | null | undefined} link
 */
export function parseLink(link) {
  const [game = "", settings, moves] = link?.split("/") ?? [];
  return { game, settings: new URLSearchParams(settings), moves: new URLSearchParams(moves) };
}

/**
 * Returns the link to the start of the same game.
 * @param {string} link
 */
export function withoutMoves(link) {
  return link.split("/", 2).join("/");
}

/**
 * Returns the link that starts a game of `kind` with the settings of `variant`.
 * @param {GameInfo} kind
 * @param {Variant | undefined} variant
 */
export function linkToVariant(kind, variant) {
  return `${kind.name}/${new URLSearchParams(variant?.settings)}`;
}
