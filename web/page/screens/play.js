// The screen of any game. What it has depends only on what the game declares and shows.

/** @import { Catalogue, Happening, Report } from "#protocol" */
/** @import { Visit } from "#main" */
/** @import { World } from "#world" */
import { button, capitalised, h } from "#dom";
import { Refusal } from "#engine";
import { linkTo, partsOf } from "#link";
import { described, refuse, relay } from "#notices";
import { copyLink, followGame, isInProgress } from "#play/address";
import { chart } from "#play/chart";
import { Clock } from "#play/clock";
import { closeUp } from "#play/close-up";
import { duellingGround } from "#play/duels";
import { editor } from "#play/editor";
import { feed } from "#play/feed";
import { Hand } from "#play/hand";
import { keys } from "#play/keys";
import { Answer, typedLine } from "#play/line";
import { askSettings } from "#play/settings";
import { transport } from "#play/transport";
import { Stage } from "#scene/stage";
import { explain, showCalls } from "#stepper/why";
import { titleOf } from "#titles";

/** At a terminal these words leave the game, and so they do here. */
const LEAVING = /^(menu|quit)$/i;

/**
 * Opens the game at `address`, which is a link or just a game's name. If the link is refused, that
 * is the one in progress.
 * @param {World} world
 * @param {Catalogue} catalogue
 * @param {string} address
 */
async function arrive(world, catalogue, address) {
  const { game } = partsOf(address);
  const kind = catalogue.games.find(({ name }) => name === game);
  const offer = kind?.offers.find(({ name }) => address === `${game}/${name}`);
  const link = kind && offer ? linkTo(kind, offer) : address;
  const isName = address === game || offer;
  const name = isName ? address : await world.query("gameOf", { link });

  const games = (await world.query("games", {}))?.map(([name]) => name);
  const begun = games?.find((it) => (name ? it === name : partsOf(it).game === game));
  if (begun && world.view?.name !== begun) await world.order({ to: "show", game: begun });
  if (begun && name && (isName || isInProgress(world, link))) return undefined;

  const report = await world.order({ to: "follow", link });
  const cause = report?.troubles.map(described).join("\n") ?? "It could not be played.";
  if (world.view?.game !== game) throw new Refusal(cause);
  if (report?.troubles.length)
    refuse(`This link cannot be followed, so your own game goes on.\n${cause}`);
  else if (report) relay(report);
  return report;
}

/** @param {Visit} visit */
export async function play({ world, catalogue, rest, signal }) {
  const arrival = await arrive(world, catalogue, rest);
  const kind = catalogue.games.find(({ name }) => name === world.view?.game);
  if (!kind || signal.aborted) return null;

  const clock = new Clock(world, signal);
  const stage = new Stage((line) => hand.play(line), signal);
  const answer = new Answer((line) => hand.play(line));
  const status = h("p", { class: "status" });
  const writeAddress = followGame(world, kind.name, `#play/${rest}`, signal);

  /** @param {string} line */
  async function obey(line) {
    if (LEAVING.test(line)) return void (location.hash = "games");
    const report = await world.order({ to: "type", line });
    if (report) answer.show(report);
    if (report?.trace) {
      clock.pause();
      showCalls(report.trace);
    }
    return report;
  }
  /** @type {Hand} */
  const hand = new Hand(world, stage, obey);

  /** @param {Happening | undefined} event */
  function why(event) {
    clock.pause();
    return event && explain(world, event);
  }

  /** @param {string} link */
  async function start(link) {
    clock.pause();
    writeAddress();
    const { report, troubles } = await world.begin(link);
    if (!report) return troubles;
    writeAddress();
    relay(report);
    answer.show({ ...report, remarks: [] });
    if (kind?.isStepped) clock.run();
    return [];
  }

  const update = () => {
    const { view } = world;
    // A typed `load` may bring another game.
    if (view?.game !== kind.name) return location.replace(view ? `#play/${view.name}` : "#games");
    status.textContent = capitalised(view.status);
    stage.show(view.picture, clock.glide);
  };
  world.follow(update, signal);
  clock.onSummary = (picture) => answer.showPicture(picture);
  answer.showPicture(arrival?.picture ?? null);
  if (kind.isStepped && isFresh(arrival)) clock.runUnlessStill();

  const actions = h(
    "div",
    { class: "row" },
    button("New game…", () => askSettings(kind, world.view?.link, start)),
    button("Copy link", () => copyLink(world)),
    button("Download save", () => world.download()),
  );
  const table = h(
    "div",
    { class: "panel table" },
    stage.element,
    kind.isStepped && transport(world, clock, signal),
    keys(world, hand, signal),
    answer.element,
    typedLine(world, hand, answer, signal),
  );
  const events = feed(world, why, { most: 200, holds: () => clock.isRunning }, signal);
  const sights = closeUp(world, stage, (line) => hand.play(line), signal);
  const stepThrough = async (/** @type {string} */ line) => {
    clock.pause();
    if ((await obey(line))?.events.length) await why(world.chronicle.events.at(-1));
  };
  const figures = [
    stage.tables,
    kind.duels && duellingGround(world, kind, kind.duels, stepThrough),
  ];
  const [first, second] = kind.reads
    ? [
        await editor(
          world,
          kind.name,
          { name: kind.reads[0], text: kind.reads[1] },
          Boolean(arrival),
          signal,
        ),
        [table, events],
      ]
    : [[table], [kind.isStepped && chart(world, signal), sights, events]];

  const { title, about } = titleOf(kind);
  return h(
    "div",
    { class: "play" },
    h(
      "div",
      { class: "head" },
      h("div", {}, h("h1", {}, title), h("p", {}, about), status),
      actions,
    ),
    h("div", { class: "first" }, first),
    h("div", { class: "second" }, second),
    h("div", { class: "third" }, kind.reads && sights, figures),
  );
}

/**
 * Whether a game has only just been started. A link to a later moment waits there.
 * @param {Report | undefined} arrival
 */
function isFresh(arrival) {
  return arrival?.troubles.length === 0 && arrival.view?.cycle === 0;
}
