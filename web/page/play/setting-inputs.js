// The input for each kind of setting.

/** @import { Content, Setting } from "#protocol" */
/** @import { Attributes, Child } from "#ui/dom" */
import { fill, h, preserveFocus } from "#ui/dom";
import { acceptDrops, filePicker } from "#ui/files";
import { button, icon, row } from "#ui/widgets";

/**
 * @typedef {object} SettingInput
 * @property {Child} content
 * @property {() => string | undefined} read Returns `undefined` if the setting is not given.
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
export function settingInput(setting, value, options, attributes) {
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
function choiceInput({ form, default: usual }, value, attributes) {
  const choices = form.split("|");
  const selected = value?.trim().toLowerCase() ?? usual;
  const options = choices.map((choice) =>
    h("option", { selected: choice.toLowerCase() === selected }, choice),
  );
  const select = h("select", attributes, !choices.includes(usual ?? "") && h("option"), options);
  return { content: select, read: () => (select.value !== usual && select.value) || undefined };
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
  const read = () => {
    const sides = inputs.map((input) => input.value.trim());
    return sides.some(Boolean) ? sides.join("x") : undefined;
  };
  return { content: row(inputs[0], "×", inputs[1]), read };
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
  const group = {
    ...attributes,
    class: "name-list",
    role: "group",
    "aria-label": label,
    tabindex: -1,
  };
  const content = h("div", group, h("div", { class: "tabs" }, addButtons), chosen);
  return { content, read: () => names.join() || undefined };
}
