// The form in which the user chooses the settings of a new game.

/** @import { GameInfo, Setting, Trouble } from "#protocol" */
import { settingInput } from "#play/setting-inputs";
import { openDialog } from "#ui/dialogs";
import { capitalise, fill, h } from "#ui/dom";
import { formatTrouble } from "#ui/notices";
import { button, row, submitButton } from "#ui/widgets";
import { parseLink } from "#world/links";

/** @typedef {(name: string) => unknown} ChangeSetting Opens the form at the named setting. */

const SEED = "seed";
const WITHOUT = "without";

/**
 * Returns the control that helps to correct `trouble`, if there is one.
 * @param {Trouble} trouble
 * @param {ChangeSetting} changeSetting
 */
export function remedyFor({ control }, changeSetting) {
  if (control?.is === "games")
    return h("a", { class: "button remedy", href: "#games" }, "Go to Games");
  return (
    control &&
    button(`Change “${control.label}”…`, () => changeSetting(control.name), { class: "remedy" })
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
    const usual = new Map(variantDefaults).get(variant ?? "") ?? this.setting.default;
    fill(this.#hint, `${about}.`, usual && !form.includes("|") && ` If empty: ${usual}.`);
  }

  /** @param {Trouble[]} troubles */
  showErrors(troubles) {
    this.element.classList.remove("is-edited");
    fill(this.#error, troubles.map(({ cause }) => capitalise(cause)).join("\n"));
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
  const groups = Array.from(
    Map.groupBy(content, ({ point }) => point),
    ([point, items]) => {
      const boxes = items.map(({ name, about }) => {
        const checked = excluded.includes(name);
        const box = h("input", { type: "checkbox", name: WITHOUT, value: name, checked });
        return h("label", { title: about }, box, name);
      });
      return h(
        "div",
        { class: "checkboxes" },
        h("span", { class: "hint" }, `${capitalise(point)}:`),
        boxes,
      );
    },
  );
  return h("details", { open: excluded.length > 0 }, h("summary", {}, "Play without…"), groups);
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

  const body = h(
    "div",
    { class: "form-body" },
    h(
      "div",
      { class: "fields" },
      fields.map((field) => field.element),
    ),
    hasContent && exclusionChoices(kind, current.getAll(WITHOUT)),
  );
  const cancel = button("Cancel", () => dialog.close());
  const buttons = row(submitButton("Start", submit, { class: "primary" }), cancel);
  const form = h(
    "form",
    { class: "settings", oninput: () => updateFields(fields, kind) },
    body,
    summary,
    buttons,
  );
  updateFields(fields, kind);
  const dialog = openDialog("New game", "medium", form);
  fields.find(({ setting }) => setting.name === focusedSetting)?.focus();
}
