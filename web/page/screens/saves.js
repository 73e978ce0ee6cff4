// The saves in this browser, and the ways to and from a file.

/** @import { Order, Saved } from "#protocol" */
/** @import { Visit } from "#main" */
import { downloadBackup, isBackup, restoreBackup } from "#backup";
import { button, fill, h, keepingFocus, panel } from "#dom";
import { acceptDrops, download, filePicker, firstInvalidLine } from "#files";
import { refuse, relay, remark } from "#notices";

/** @param {Visit} visit */
export async function saves({ world }) {
  const list = h("div", { tabindex: -1 });

  /** @param {Order} order */
  async function load(order) {
    const report = await world.order(order);
    if (!report) return;
    relay(report);
    const hasFailed = report.troubles.some(({ isWarning }) => !isWarning);
    if (!hasFailed && report.view) location.hash = `play/${report.view.name}`;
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
  async function entry({ name, date, contents }) {
    const isStored = await world.keeper.hasStored(`${name}.json`);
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
        !isStored && h("p", { class: "trouble" }, "Not stored: it is gone when this tab closes."),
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
    const entries = await Promise.all(all.map(entry));
    keepingFocus(list, () => fill(list, all.length ? h("ul", { class: "saves" }, entries) : none));
  }

  const name = h("input", { value: "quicksave", required: true, "aria-label": "The save's name" });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = await world.query("world", {});
    const report =
      text && (await world.order({ to: "keep", file: { name: name.value.trim(), text } }));
    if (report && report.kept) remark(`Saved as ${report.kept}.`);
    else if (report) relay(report);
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
              h("li", {}, h("a", { href: `#play/${game}` }, game.split("/").at(-1)), `: ${status}`),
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
  /** @type {import("#files").Take} */
  async function upload(document, file) {
    const line = await firstInvalidLine(document, file);
    if (line)
      return refuse(`${file.name}: cannot load: line ${line} is not UTF-8 text; save it as UTF-8`);
    const save = isBackup(document) ? await restoreBackup(world, document) : document;
    await (save ? load({ to: "upload", file: save }) : refresh());
  }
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
    panel(
      "Backup",
      "",
      h(
        "p",
        {},
        "A browser may clear its storage. A backup is one file with your games, saves, best scores and the editor's text. Restoring it deletes nothing.",
      ),
      h(
        "div",
        { class: "row" },
        button("Download a backup", () => downloadBackup(world)),
        filePicker("Restore a backup", upload),
      ),
    ),
  );
  acceptDrops(screen, upload);
  return screen;
}
