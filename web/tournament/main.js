// The page of a class tournament. The part of its address after the `#` chooses the screen.

/** @import { Results } from "#tournament/types" */
import { replay } from "#tournament/replay";
import { pairScreen, resultsScreen } from "#tournament/results";
import { gameScreen } from "#tournament/watch";
import { fill, h } from "#ui/dom";
import { errorText, themeSwitch } from "#ui/widgets";

/** @param {{ results: Results, module: ArrayBuffer }} contents */
export async function start({ results, module }) {
  const [main, replayer] = [document.querySelector("main"), await WebAssembly.compile(module)];
  document.querySelector("header")?.append(themeSwitch());
  let currentScreen = new AbortController();

  /** @param {AbortSignal} signal */
  async function screenAt(signal) {
    const [kind, ...numbers] = location.hash.slice(1).split("/");
    const [first = -1, second = -1] = numbers.map((number) => Number(number) - 1);
    const game = results.games[first];
    if (!kind) return resultsScreen(results);
    if (kind === "pair" && first in results.names && second in results.names)
      return pairScreen(results, [first, second]);
    if (kind === "game" && game)
      return gameScreen(results, game, await replay(replayer, game), signal);
    throw new Error("This tournament has nothing at this address.");
  }

  async function show() {
    currentScreen.abort();
    const { signal } = (currentScreen = new AbortController());
    const screen = await screenAt(signal).catch((error) =>
      h("div", { class: "screen" }, errorText(error.message)),
    );
    if (signal.aborted || !main) return;
    fill(main, screen).focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  addEventListener("hashchange", show);
  await show();
}
