// The form in which the user chooses the settings of a new game.

/** @import { GameInfo, Setting, Trouble } from "#protocol" */
/** @import { Attributes } from "#ui/dom" */
import { capitalise, fill, focusFirst, h } from "#ui/dom";
import { filePicker } from "#ui/files";
import { formatTrouble } from "#ui/notices";
import { button, openDialog, row } from "#ui/widgets";
import { parseLink } from "#world/links";

/** @type {Setting} */
const SEED = {
  name: "seed",
  about: "The same seed plays the same game",
  takes: "value",
  form: "N",
  default: "chosen at random",
  names: null,
};
const WITHOUT = "without";

/**
 * @param {Setting} setting
 * @param {string | null} value
 * @param {Attributes} attributes
 */
function control({ takes, form, default: defaultValue }, value, attributes) {
  if (takes === "nothing") {
    return [h("input", { ...attributes, type: "checkbox", checked: value !== null })];
  }
  if (takes === "file") {
    const text = h("textarea", { ...attributes, rows: 3, spellcheck: "false" }, value);
    return [text, filePicker("Open a file", (file) => (text.value = file.text))];
  }
  if (form.includes("|")) {
    const choices = form.split("|");
    const selected = value ?? defaultValue;
    const options = choices.map((choice) => h("option", { selected: choice === selected }, choice));
    const isOptional = !choices.includes(defaultValue ?? "");
    return [h("select", attributes, isOptional && h("option"), options)];
  }
  const plainText = { autocomplete: "off", autocapitalize: "off" };
  return [h("input", { ...attributes, value, placeholder: form, ...plainText })];
}

/**
 * @param {Setting} setting
 * @param {string | null} value
 * @param {GameInfo} kind
 */
function field(setting, value, { content }) {
  const { name, default: defaultValue } = setting;
  const names = content.filter(({ point }) => point === setting.names).map((item) => item.name);
  const about = names.length > 0 ? `${setting.about}: ${names.join(", ")}` : setting.about;
  const id = `setting-${name}`;
  const help = defaultValue ? `${about}. If empty: ${defaultValue}.` : `${about}.`;
  return h(
    "div",
    { class: `setting takes-${setting.takes}` },
    h("label", { for: id }, capitalise(name.replaceAll("-", " "))),
    control(setting, value, { id, name, "aria-describedby": `${id}-hint ${id}-error` }),
    h("p", { class: "hint", id: `${id}-hint` }, setting.form.includes("|") ? `${about}.` : help),
    h("p", { class: "error", id: `${id}-error`, "data-of": `--${name}` }),
  );
}

/**
 * @param {GameInfo} kind
 * @param {string[]} excluded
 */
function exclusionChoices({ content }, excluded) {
  const boxes = content.map(({ name, about }) => {
    const checked = excluded.includes(name);
    const box = h("input", { type: "checkbox", name: WITHOUT, value: name, checked });
    return h("label", { title: about }, box, name);
  });
  const list = h("div", { class: "checkboxes" }, boxes);
  return h("details", { open: excluded.length > 0 }, h("summary", {}, "Play without…"), list);
}

/**
 * Opens the form, filled in with the settings of `link`, except for the seed.
 * @param {GameInfo} kind
 * @param {string | null | undefined} link
 * @param {(link: string) => Promise<Trouble[]>} start
 */
export function openSettings(kind, link, start) {
  const current = parseLink(link).settings;
  current.delete(SEED.name);
  const hasContent = kind.content.length > 0 && kind.settings.every(({ name }) => name !== WITHOUT);
  const generalError = h("p", { class: "error", role: "alert" });
  const controls = [...kind.settings, SEED].map((setting) =>
    field(setting, current.get(setting.name), kind),
  );
  const cancel = button("Cancel", () => dialog.close());
  const form = h(
    "form",
    { class: "settings" },
    h("div", { class: "fields" }, controls),
    hasContent && exclusionChoices(kind, current.getAll(WITHOUT)),
    generalError,
    row(h("button", { class: "primary" }, "Start"), cancel),
  );
  const dialog = openDialog(`A new game of ${kind.name}`, "narrow", form);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new URLSearchParams();
    for (const [name, value] of new FormData(form)) {
      const text = String(value).trim();
      const isSwitch = kind.settings.find((setting) => setting.name === name)?.takes === "nothing";
      if (text) fields.append(name, isSwitch ? "" : text);
    }
    const troubles = await start(`${kind.name}/${fields}`);
    if (troubles.length === 0) return dialog.close();

    const unplaced = new Set(troubles);
    for (const place of form.querySelectorAll("[data-of]")) {
      const own = troubles.filter((trouble) => trouble.place === place.getAttribute("data-of"));
      own.forEach((trouble) => unplaced.delete(trouble));
      fill(place, own.map(({ cause }) => capitalise(cause)).join("\n"));
      place.parentElement
        ?.querySelector("[name]")
        ?.setAttribute("aria-invalid", String(own.length > 0));
    }
    fill(generalError, [...unplaced].map(formatTrouble).join("\n"));
    focusFirst(form, "[aria-invalid=true]");
  });
}
