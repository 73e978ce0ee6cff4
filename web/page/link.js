// A link to a game, which is `GAME/SETTINGS/MOVES`.

/** @param {string | null | undefined} link */
export function partsOf(link) {
  const [game = "", settings, moves] = link?.split("/") ?? [];
  return { game, settings: new URLSearchParams(settings), moves: new URLSearchParams(moves) };
}

/**
 * The link to the same game, before any move.
 * @param {string} link
 */
export function startOf(link) {
  return link.split("/", 2).join("/");
}

/**
 * The link that starts the game of one of a kind's offers.
 * @param {import("#protocol").Kind} kind
 * @param {import("#protocol").Offer | undefined} offer
 */
export function linkTo(kind, offer) {
  return `${kind.name}/${new URLSearchParams(offer?.settings)}`;
}
