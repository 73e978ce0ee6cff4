// The Saves screen: the games in progress, the saves in this browser, and backups.

/** @import { Document, GameInProgress, Order, SavedGame, SaveInfo } from "#protocol" */
/** @import { ScreenContext } from "#main" */
import { titleOf } from "#screens/games";
import { askToConfirm } from "#ui/dialogs";
import { fill, h, preserveFocus } from "#ui/dom";
import { acceptDrops, download, filePicker, firstInvalidLine } from "#ui/files";
import { goTo } from "#ui/navigation";
import { showError, showInfo, showMessages } from "#ui/notices";
import { button, errorText, hint, panel, row, submitButton, titledScreen } from "#ui/widgets";
import { downloadBackup, isBackup, restoreBackup } from "#world/backup";
import { findEntry } from "#world/links";

const INTRODUCTION =
  "One save holds every game in progress. The terminal uses the same format, so you can move " +
  "between the two.";
const NO_SAVES = "No saves yet. When a new game replaces an old one, the old one is saved here.";
const ABOUT_BACKUPS =
  "A browser may clear its storage. A backup is one file with your games, saves, best scores, " +
  "answers and code. Restoring it deletes nothing.";

/** @param {ScreenContext} context */
export async function savesScreen({ world, catalogue, signal }) {
  const gameList = h("div", { tabindex: -1 });
  const list = h("div", { tabindex: -1 });

  /** @param {Order} order */
  async function load(order) {
    const report = await world.order(order);
    if (!report) return;
    showMessages(report);
    const hasFailed = report.troubles.some(({ isWarning }) => !isWarning);
    if (!hasFailed && report.view) goTo(`#play/${report.view.name}`);
  }

  /** @param {string} name */
  async function remove(name) {
    if (!(await askToConfirm(`The save “${name}” will be deleted permanently.`, "Delete"))) return;
    await world.order({ to: "remove", name });
    await refresh();
  }

  /** @param {string} name */
  async function downloadSave(name) {
    const text = await world.query("save", { name });
    if (text !== undefined) download(`${name}.json`, text, "application/json");
  }

  /** @param {SaveInfo} saved */
  async function drawSave({ name, date, contents }) {
    const isStored = await world.data.hasStored(`${name}.json`);
    const when = new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    /** @param {string} label @param {() => unknown} onClick */
    const action = (label, onClick) =>
      button(label, onClick, { "aria-label": `${label} ${name}`, "data-key": label + name });
    const details = [
      [h("strong", {}, name), " ", h("span", { class: "hint" }, when)],
      "Ok" in contents ? contents.Ok.map(drawSavedGame) : errorText(`Cannot load: ${contents.Err}`),
      !isStored && errorText("Not stored: it will be lost when this tab closes."),
    ];
    const actions = row(
      action("Load", () => load({ to: "load", name })),
      action("Download", () => downloadSave(name)),
      action("Delete", () => remove(name)),
    );
    return h("li", {}, h("div", {}, details), actions);
  }

  /** @param {string} name */
  function gameTitle(name) {
    const entry = findEntry(catalogue.games, name);
    return entry ? titleOf(entry).title : name;
  }

  /** @param {GameInProgress} game */
  function drawGame({ name, status }) {
    const link = h("a", { href: `#play/${name}`, "data-key": name }, gameTitle(name));
    return h("li", {}, link, `: ${status}`);
  }

  /** @param {SavedGame} game */
  function drawSavedGame({ name, status }) {
    return h("p", {}, gameTitle(name), status && `: ${status}`);
  }

  async function refresh() {
    const games = (await world.query("games", {})) ?? [];
    const gameItems =
      games.length > 0 ? h("ul", {}, games.map(drawGame)) : hint("No game is in progress.");
    preserveFocus(gameList, () => fill(gameList, gameItems));
    form.hidden = games.length === 0;

    const all = (await world.query("saves", {})) ?? [];
    all.sort((a, b) => b.date.localeCompare(a.date));
    const entries = await Promise.all(all.map(drawSave));
    const content = entries.length > 0 ? h("ul", { class: "saves" }, entries) : hint(NO_SAVES);
    preserveFocus(list, () => fill(list, content));
  }

  const name = h("input", { value: "quicksave", required: true, "aria-label": "The save's name" });
  async function saveGames() {
    name.value = name.value.trim();
    if (!name.reportValidity()) return;
    const text = await world.query("world", {});
    const report = text && (await world.order({ to: "keep", file: { name: name.value, text } }));
    if (report && report.kept) showInfo(`Saved as ${report.kept}.`);
    else if (report) showMessages(report);
    await refresh();
  }

  const buttons = [
    submitButton("Save", saveGames, { class: "primary" }),
    button("Download", () => world.download()),
  ];
  const form = h("form", { class: "row" }, name, buttons);

  /** @param {Document} document @param {File} file */
  async function upload(document, file) {
    const line = await firstInvalidLine(document, file);
    const cause = `line ${line} is not UTF-8 text; save it as UTF-8`;
    if (line) return showError(`${file.name}: cannot load: ${cause}`);
    const save = isBackup(document) ? await restoreBackup(world, document) : document;
    await (save ? load({ to: "upload", file: save }) : refresh());
  }
  await refresh();
  world.followOtherTabs(refresh, signal);
  const loadRow = row(filePicker("Load a file", upload), hint("or drop it here"));
  const backupRow = row(
    button("Download a backup", () => downloadBackup(world)),
    filePicker("Restore a backup", upload),
  );
  const screen = titledScreen("Saves", INTRODUCTION, "", [
    panel("In progress", "", gameList, form),
    panel("In this browser", "", list, loadRow),
    panel("Backup", "", h("p", {}, ABOUT_BACKUPS), backupRow),
  ]);
  acceptDrops(screen, upload);
  return screen;
}
