// The close-up panel, which shows details of one thing in the game and follows it as it moves.

/** @import { View } from "#protocol" */
/** @import { Stage } from "#scene/picture" */
/** @import { World } from "#world/world" */
import { drawParts } from "#scene/picture";
import { h, renderOnChange } from "#ui/dom";
import { hint, panel, tabBar } from "#ui/widgets";

/**
 * @param {World} world
 * @param {Stage} stage
 * @param {(line: string) => unknown} choose
 * @param {AbortSignal} signal
 */
export function closeUp(world, stage, choose, signal) {
  /** @param {string | null} target */
  const watch = (target) => world.order({ to: "watch", target });
  const tabs = tabBar((name, isSelected) => watch(isSelected ? null : name));
  const card = h("div", { class: "card" });
  const element = panel("Close-up", "close-up", tabs.element, card);

  const showCard = renderOnChange(card, (/** @type {View["closeUp"]} */ target) => {
    if (target?.seen) return drawParts(target.seen[1], choose);
    return hint(
      target ? `${target.name} is gone.` : "Choose one of these, or anything on the map.",
    );
  });

  const update = () => {
    const { targets = [], closeUp = null } = world.view ?? {};
    element.hidden = targets.length === 0 && !closeUp;
    // Do not change the buttons while the pointer is over them.
    const shown = Array.from(tabs.element.children, (tab) => tab.textContent);
    tabs.show({ names: tabs.element.matches(":hover") ? shown : targets, selected: closeUp?.name });
    showCard(closeUp);
    stage.map.highlight(closeUp?.seen?.[0]);
  };
  world.observe(update, signal);

  stage.element.addEventListener("click", async (event) => {
    const cell = stage.cellAt(event);
    if (!cell || element.hidden) return;
    const target = (await world.query("targetAt", { cell })) ?? null;
    await watch(target);
    if (target) card.scrollIntoView({ block: "nearest" });
  });
  return element;
}
