// The saves in this browser, and the ways to and from a file.

/** @import { Order, Saved } from "#protocol" */
/** @import { Visit } from "#main" */
import { button, fill, h, keepingFocus, panel } from "#dom";
import { acceptDrops, download, filePicker } from "#files";
import { relay, remark } from "#notices";

/** @param {Visit} visit */
export async function saves({ world }) {
  const list = h("div", { tabindex: -1 });

  /** @param {Order} order */
  async function load(order) {
    const report = await world.order(order);
    if (!report) return;
    relay(report);
    const hasFailed = report.troubles.some(({ isWarning }) => !isWarning);
    if (!hasFailed && report.view) location.hash = `play/${report.view.game}`;
  }

  /** @param {string} name */
  async function remove(name) {
    if (!confirm(`Delete the save '${name}' for good?`)) return;
    await world.order({ to: "remove", name });
    await refresh();
  }

  /** @param {string} name */
  async function take(name) {
    const text = await world.query("save", { name });
    if (text !== undefined) download(`${name}.json`, text, "application/json");
  }

  /** @param {Saved} saved */
  function entry({ name, date, contents }) {
    const when = new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    /** @param {string} label @param {() => unknown} act */
    const action = (label, act) =>
      button(label, act, { "aria-label": `${label} ${name}`, "data-key": label + name });
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, name),
        " ",
        h("span", { class: "hint" }, when),
        "Ok" in contents
          ? h("p", {}, contents.Ok)
          : h("p", { class: "trouble" }, `Cannot load: ${contents.Err}`),
      ),
      h(
        "div",
        { class: "row" },
        action("Load", () => load({ to: "load", name })),
        action("Download", () => take(name)),
        action("Delete", () => remove(name)),
      ),
    );
  }

  async function refresh() {
    const all = (await world.query("saves", {})) ?? [];
    all.sort((a, b) => b.date.localeCompare(a.date));
    const none = h(
      "p",
      { class: "hint" },
      "There are none yet. A game that another replaces is saved here by itself.",
    );
    keepingFocus(list, () =>
      fill(list, all.length ? h("ul", { class: "saves" }, all.map(entry)) : none),
    );
  }

  const name = h("input", { value: "quicksave", required: true, "aria-label": "The save's name" });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    await world.settle();
    const text = world.keeper.play?.checkpoint.world;
    const report =
      text && (await world.order({ to: "keep", file: { name: name.value.trim(), text } }));
    if (report) remark(`Saved as ${report.kept}.`);
    await refresh();
  }

  const games = (await world.query("games", {})) ?? [];
  const present =
    games.length === 0
      ? h("p", { class: "hint" }, "No game is in progress.")
      : [
          h(
            "ul",
            {},
            games.map(([game, status]) =>
              h("li", {}, h("a", { href: `#play/${game}` }, game), `: ${status}`),
            ),
          ),
          h(
            "form",
            { class: "row", onsubmit },
            name,
            h("button", { class: "primary" }, "Save"),
            button("Download", () => world.download()),
          ),
        ];
  /** @param {import("#protocol").Document} file */
  const upload = (file) => load({ to: "upload", file });
  await refresh();
  const lead =
    "One save holds every game in progress. It is the same file as at a terminal, so play can go back and forth.";
  const screen = h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Saves"),
    h("p", { class: "lead" }, lead),
    panel("In progress", "", present),
    panel(
      "In this browser",
      "",
      list,
      h(
        "div",
        { class: "row" },
        filePicker("Load a file", upload),
        h("span", { class: "hint" }, "or drop it here"),
      ),
    ),
  );
  acceptDrops(screen, upload);
  return screen;
}
