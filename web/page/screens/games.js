// The list of games, each with the ways to start it and to go on with it.

/** @import { Catalogue, Kind } from "#protocol" */
/** @import { Visit } from "#main" */
/** @import { World } from "#world" */
import { button, capitalised, h } from "#dom";
import { relay } from "#notices";
import { askSettings } from "#play/settings";
import { titleOf } from "#titles";

/**
 * @param {World} world
 * @param {Kind} kind
 * @param {Map<string, string>} statuses Those of the games in progress.
 */
function card(world, kind, statuses) {
  const { title, about } = titleOf(kind);
  const status = statuses.get(kind.name);
  const offers = kind.offers.map((offer) => {
    const [name, { title, about }] = [`${kind.name}/${offer.name}`, titleOf(offer)];
    const status = statuses.get(name);
    const note = status === undefined ? about : `In progress: ${capitalised(status)}`;
    return h(
      "p",
      { class: "offer" },
      h("a", { href: `#play/${name}` }, title),
      h("span", {}, note),
    );
  });
  /** @param {string} link */
  async function start(link) {
    const { report, troubles } = await world.begin(link);
    if (!report) return troubles;
    relay(report);
    location.hash = `play/${report.view?.name}`;
    return [];
  }
  const label = status === undefined ? "Play" : "Continue";
  return h(
    "section",
    { class: "panel game" },
    h("h2", {}, title),
    h("p", {}, about),
    offers,
    status !== undefined && h("p", { class: "hint" }, `In progress: ${capitalised(status)}`),
    h(
      "div",
      { class: "row" },
      h(
        "a",
        { class: "button primary", href: `#play/${kind.name}`, "aria-label": `${label} ${title}` },
        label,
      ),
      button("New game…", () => askSettings(kind, null, start), {
        "aria-label": `New game of ${title}`,
      }),
    ),
  );
}

/**
 * @param {World} world
 * @param {Catalogue} catalogue
 */
export async function gameCards(world, catalogue) {
  const inProgress = new Map(await world.query("games", {}));
  const cards = catalogue.games.map((kind) => card(world, kind, inProgress));
  return h("div", { class: "cards" }, cards);
}

/** @param {Visit} visit */
export async function games({ world, catalogue }) {
  const lead =
    "Each is a plugin of one small framework. Your play is kept in this browser as you go.";
  return h(
    "div",
    { class: "sheet broad" },
    h("h1", {}, "Games"),
    h("p", { class: "lead" }, lead),
    await gameCards(world, catalogue),
  );
}
