// The form in which the user chooses the settings of a new game.

/** @import { Content, GameInfo, Setting, Trouble } from "#protocol" */
/** @import { Attributes, Child } from "#ui/dom" */
import { openDialog } from "#ui/dialogs";
import { capitalise, fill, h, preserveFocus } from "#ui/dom";
import { acceptDrops, filePicker } from "#ui/files";
import { formatTrouble } from "#ui/notices";
import { button, collapsible, icon, row, submitButton } from "#ui/widgets";
import { parseLink } from "#world/links";

/** @typedef {(name: string) => unknown} ChangeSetting Opens the form at the named setting. */

const SEED = "seed";
const WITHOUT = "without";

/**
 * Returns the control that helps to correct `trouble`, if there is one.
 * @param {Trouble} trouble
 * @param {ChangeSetting} changeSetting
 */
export function fixButtonFor({ control }, changeSetting) {
  if (control?.is === "games")
    return h("a", { class: "button fix", href: "#games" }, "Go to Games");
  return (
    control &&
    button(`Change “${control.label}”…`, () => changeSetting(control.name), { class: "fix" })
  );
}

/** One setting in the form: its label, its input, its description and its errors. */
class Field {
  #error;
  #hint;
  #input;

  /**
   * @param {Setting} setting
   * @param {string | null} value
   * @param {GameInfo} kind
   */
  constructor(setting, value, { content }) {
    const { name, label, lists } = (this.setting = setting);
    const id = `setting-${name}`;
    const extras = setting.extraChoices.map(([name, about]) => ({ name, about }));
    const options = [...content.filter(({ point }) => point === lists), ...extras];
    const attributes = { id, "aria-describedby": `${id}-hint ${id}-error` };
    this.#input = settingInput(setting, value, options, attributes);
    this.#error = h("p", { class: "error", id: `${id}-error` });
    this.#hint = h("p", { class: "hint", id: `${id}-hint` });
    this.element = h(
      "fieldset",
      { class: `setting takes-${setting.takes}`, hidden: lists && options.length === 0 },
      h("label", { for: id }, label),
      this.#input.content,
      this.#error,
      this.#hint,
    );
    // An edit hides the error but keeps its space, so that the form does not move.
    this.element.addEventListener("input", () => this.element.classList.add("is-edited"));
  }

  /** `undefined` if the setting is not given. */
  get value() {
    return this.element.disabled ? undefined : this.#input.read();
  }

  /** @param {string | undefined} variant The variant that the form's values select. */
  describe(variant) {
    const { about, form, variantDefaults } = this.setting;
    const fallback = new Map(variantDefaults).get(variant ?? "") ?? this.setting.default;
    fill(this.#hint, `${about}.`, fallback && !form.includes("|") && ` If empty: ${fallback}.`);
  }

  /** @param {Trouble[]} troubles */
  showErrors(troubles) {
    this.element.classList.remove("is-edited");
    const causes = troubles.map(({ cause }) => capitalise(cause)).join("\n");
    fill(this.#error, causes && (this.#input.findError?.() ?? causes));
    for (const input of this.element.querySelectorAll("input, textarea, select"))
      input.setAttribute("aria-invalid", String(troubles.length > 0));
  }

  focus() {
    document.getElementById(`setting-${this.setting.name}`)?.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {GameInfo} kind
 * @param {string[]} excluded
 */
function exclusionChoices({ content }, excluded) {
  const groups = [...Map.groupBy(content, ({ point }) => point)].map(([point, items]) => {
    const boxes = items.map(({ name, about }) => {
      const checked = excluded.includes(name);
      const box = h("input", { type: "checkbox", name: WITHOUT, value: name, checked });
      return h("label", { title: about }, box, name);
    });
    const label = h("span", { class: "hint" }, `${capitalise(point)}:`);
    return h("div", { class: "checkboxes" }, label, boxes);
  });
  return collapsible("Play without…", groups, excluded.length > 0);
}

/**
 * Disables each setting that conflicts with another that is given, and shows the defaults that apply.
 * @param {Field[]} fields
 * @param {GameInfo} kind
 */
function updateFields(fields, { entries }) {
  /** @param {string} name */
  const valueOf = (name) => fields.find((field) => field.setting.name === name)?.value;
  for (const field of fields) field.element.disabled = false;
  for (const { element, setting } of fields)
    element.disabled = setting.unless.some((other) => valueOf(other) !== undefined);
  const entry = entries.findLast(({ settings }) =>
    settings.every(([name, value]) => valueOf(name) === value),
  );
  for (const field of fields) field.describe(entry?.name.split("/")[1]);
}

/**
 * Opens the form, filled in with the settings of `link`, except for the seed.
 * @param {GameInfo} kind
 * @param {string | null | undefined} link
 * @param {(link: string) => Promise<Trouble[]>} start
 * @param {string} [focusedSetting]
 */
export function openSettings(kind, link, start, focusedSetting) {
  const current = parseLink(link).settings;
  current.delete(SEED);
  const fields = kind.settings.map(
    (setting) => new Field(setting, current.get(setting.name), kind),
  );
  const hasContent = kind.content.length > 0 && kind.settings.every(({ name }) => name !== WITHOUT);
  const summary = h("p", { class: "error", role: "alert" });

  let isStarting = false;

  async function submit() {
    if (isStarting) return;
    isStarting = true;
    const settings = new URLSearchParams();
    for (const { setting, value } of fields)
      if (value !== undefined) settings.append(setting.name, value);
    for (const name of new FormData(form).getAll(WITHOUT)) settings.append(WITHOUT, String(name));
    const troubles = await start(`${kind.name}/${settings}`);
    if (troubles.length === 0) dialog.close();
    else showErrors(troubles);
    isStarting = false;
  }

  /** @param {Trouble[]} troubles */
  function showErrors(troubles) {
    const byField = Map.groupBy(troubles, ({ control }) =>
      fields.find(({ setting }) => control?.is === "setting" && control.name === setting.name),
    );
    for (const field of fields) field.showErrors(byField.get(field) ?? []);
    const invalid = fields.filter((field) => byField.has(field));
    const labels = invalid.map(({ setting }) => setting.label).join(", ");
    const others = (byField.get(undefined) ?? []).map((trouble) =>
      capitalise(formatTrouble(trouble)),
    );
    fill(summary, [labels && `Please correct: ${labels}.`, ...others].filter(Boolean).join("\n"));
    invalid[0]?.focus();
  }

  const inputs = fields.map((field) => field.element);
  const exclusions = hasContent && exclusionChoices(kind, current.getAll(WITHOUT));
  const body = h("div", { class: "form-body" }, h("div", { class: "fields" }, inputs), exclusions);
  const cancel = button("Cancel", () => dialog.close());
  const buttons = row(submitButton("Start", submit, { class: "primary" }), cancel);
  const form = h("form", { class: "settings" }, body, summary, buttons);
  form.addEventListener("input", () => updateFields(fields, kind));
  updateFields(fields, kind);
  const dialog = openDialog("New game", "medium", form);
  fields.find(({ setting }) => setting.name === focusedSetting)?.focus();
}

/**
 * @typedef {object} SettingInput
 * @property {Child} content
 * @property {() => string | undefined} read Returns `undefined` if the setting is not given.
 * @property {() => string | undefined} [findError] Finds a mistake that only this input can describe.
 */

const TEXT = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
/** `type="number"` would discard an invalid value, which the game should report instead. */
const NUMBER = { ...TEXT, inputmode: "numeric" };

/**
 * @param {Setting} setting
 * @param {string | null} value
 * @param {Omit<Content, "point">[]} options The names that its value can list.
 * @param {Attributes} attributes For the element that the setting's label belongs to.
 * @returns {SettingInput}
 */
function settingInput(setting, value, options, attributes) {
  if (setting.takes === "nothing") return switchInput(value, attributes);
  if (setting.takes === "file") return fileInput(value, attributes);
  if (setting.lists) return listInput(setting, value, options, attributes);
  if (setting.form.includes("|")) return choiceInput(setting, value, attributes);
  if (setting.form === "RxC") return sizeInput(setting, value, attributes);
  const isNumber = setting.form === "N" || setting.form === "PERCENT";
  const input = h("input", { ...attributes, ...(isNumber ? NUMBER : TEXT), value });
  const content = row(input, setting.form === "PERCENT" && "%");
  return { content, read: () => input.value.trim() || undefined };
}

/** @type {(value: string | null, attributes: Attributes) => SettingInput} */
function switchInput(value, attributes) {
  const box = h("input", { ...attributes, type: "checkbox", checked: value !== null });
  return { content: box, read: () => (box.checked ? "" : undefined) };
}

/** @type {(value: string | null, attributes: Attributes) => SettingInput} */
function fileInput(value, attributes) {
  const field = h("textarea", { ...attributes, ...TEXT, rows: 3 }, value);
  /** @param {{ text: string }} file */
  const open = ({ text }) => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  acceptDrops(field, open);
  const read = () => field.value.trimEnd() || undefined;
  return { content: [field, filePicker("Open a file", open)], read };
}

/** @type {(setting: Setting, value: string | null, attributes: Attributes) => SettingInput} */
function choiceInput({ form, default: fallback }, value, attributes) {
  const choices = form.split("|");
  const selected = value?.trim().toLowerCase() ?? fallback;
  const options = choices.map((choice) =>
    h("option", { selected: choice.toLowerCase() === selected }, choice),
  );
  const select = h("select", attributes, !choices.includes(fallback ?? "") && h("option"), options);
  return { content: select, read: () => (select.value !== fallback && select.value) || undefined };
}

/** @type {(setting: Setting, value: string | null, attributes: Attributes) => SettingInput} */
function sizeInput({ label }, value, attributes) {
  const values = value?.split(/[x×]/i) ?? [];
  const inputs = ["rows", "columns"].map((side, index) =>
    h("input", {
      ...attributes,
      ...NUMBER,
      id: index === 0 && attributes.id,
      value: values[index],
      placeholder: side,
      "aria-label": `${label} in ${side}`,
    }),
  );
  const sides = () => inputs.map((input) => input.value.trim());
  return {
    content: row(inputs[0], "×", inputs[1]),
    read: () => (sides().some(Boolean) ? sides().join("x") : undefined),
    findError: () => (sides().includes("") ? "Enter both the rows and the columns" : undefined),
  };
}

/** @type {typeof settingInput} */
function listInput({ label }, value, options, attributes) {
  const names = value?.split(/[,+]/).map((name) => name.trim()) ?? [];
  const chosen = h("div", { class: "tabs chosen" });
  /** @param {() => unknown} change */
  const edit = (change) => {
    change();
    const buttons = names.map((name, index) =>
      button([name, icon("close")], () => edit(() => names.splice(index, 1)), {
        "aria-label": `Remove ${name}`,
        "data-key": index,
      }),
    );
    preserveFocus(chosen, () => fill(chosen, buttons));
  };
  edit(() => {});
  const addButtons = options.map(({ name, about }) =>
    button(`+ ${name}`, () => edit(() => names.push(name)), {
      title: about,
      "aria-label": `Add ${name}`,
    }),
  );
  const group = { class: "name-list", role: "group", "aria-label": label, tabindex: -1 };
  const choices = h("div", { class: "tabs" }, addButtons);
  const content = h("div", { ...attributes, ...group }, choices, chosen);
  return { content, read: () => names.join() || undefined };
}
