// Builds and parses links to games.

/** @import { GameEntry, GameInfo } from "#protocol" */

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
 * Returns the link that starts the game of `entry`.
 * @param {GameEntry} entry
 */
export function linkToEntry({ name, settings }) {
  return `${parseLink(name).game}/${new URLSearchParams(settings)}`;
}

/**
 * Returns the way to play that has this `name`, such as `ants/trails`.
 * @param {GameInfo[]} games
 * @param {string | undefined} name
 */
export function findEntry(games, name) {
  return games.flatMap(({ entries }) => entries).find((entry) => entry.name === name);
}
