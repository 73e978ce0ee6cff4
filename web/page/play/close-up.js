// One of the game's sights, followed as it moves.

/** @import { Cell, View } from "#protocol" */
/** @import { Stage } from "#scene/stage" */
/** @import { World } from "#world" */
import { button, filler, h, panel } from "#dom";
import { drawParts } from "#scene/parts";

/**
 * @param {World} world
 * @param {Stage} stage
 * @param {(line: string) => unknown} choose
 * @param {AbortSignal} signal
 */
export function closeUp(world, stage, choose, signal) {
  const [names, card] = [h("div", { class: "tabs" }), h("div", { class: "card" })];
  const element = panel("Look closer", "close-up", names, card);
  /** @param {string | null} sight */
  const watch = (sight) => world.order({ to: "watch", sight });

  const showNames = filler(names, (/** @type {[string[], string | undefined]} */ [all, chosen]) =>
    all.map((name) => {
      const attributes = { "aria-pressed": String(name === chosen), "data-key": name };
      return button(name, () => watch(name === chosen ? null : name), attributes);
    }),
  );
  const showCard = filler(card, (/** @type {View["closeUp"]} */ sight) => {
    if (sight?.seen) return drawParts(sight.seen[1], choose);
    const words = sight ? `${sight.name} is gone.` : "Choose one of these, or anything on the map.";
    return h("p", { class: "hint" }, words);
  });

  const update = () => {
    const { sights = [], closeUp = null } = world.view ?? {};
    element.hidden = sights.length === 0 && !closeUp;
    // Under a pointer they stay in their places.
    const held = names.matches(":hover") && Array.from(names.children, (it) => it.textContent);
    showNames([held || sights, closeUp?.name]);
    showCard(closeUp);
    stage.land.mark(closeUp?.seen?.[0]);
  };
  world.follow(update, signal);

  stage.element.addEventListener("click", async (event) => {
    /** @type {Cell | undefined} */
    const cell = stage.cellAt(event);
    if (!cell || element.hidden) return;
    const sight = (await world.query("sightAt", { cell })) ?? null;
    await watch(sight);
    if (sight) card.scrollIntoView({ block: "nearest" });
  });
  return element;
}
