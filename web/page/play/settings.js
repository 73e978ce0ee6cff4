// A game's settings as a form.

/** @import { Kind, Setting, Trouble } from "#protocol" */
import { button, capitalised, fill, h } from "#dom";
import { openDialog } from "#dialog";
import { filePicker } from "#files";
import { partsOf } from "#link";
import { described } from "#notices";

/** @type {Setting} */
const SEED = {
  name: "seed",
  about: "The same seed plays the same game",
  takes: "value",
  form: "N",
  default: "drawn at random",
  names: null,
};
const WITHOUT = "without";

/**
 * @param {Setting} setting
 * @param {string | null} value
 * @param {import("#dom").Attributes} attributes
 */
function control({ takes, form, default: usual }, value, attributes) {
  if (takes === "nothing") {
    return [h("input", { ...attributes, type: "checkbox", checked: value !== null })];
  }
  if (takes === "file") {
    const text = h("textarea", { ...attributes, rows: 3, spellcheck: "false" }, value);
    return [text, filePicker("Open a file", (file) => (text.value = file.text))];
  }
  if (form.includes("|")) {
    const options = form
      .split("|")
      .map((it) => h("option", { selected: it === (value ?? usual) }, it));
    const isOpen = !form.split("|").includes(usual ?? "");
    return [h("select", attributes, isOpen && h("option"), options)];
  }
  return [
    h("input", {
      ...attributes,
      value,
      placeholder: form,
      autocomplete: "off",
      autocapitalize: "off",
    }),
  ];
}

/**
 * @param {Setting} setting
 * @param {string | null} value
 * @param {Kind} kind
 */
function field(setting, value, { content }) {
  const { name, default: usual } = setting;
  const names = content.filter(({ point }) => point === setting.names).map((it) => it.name);
  const about = names.length > 0 ? `${setting.about}: ${names.join(", ")}` : setting.about;
  const id = `setting-${name}`;
  const hint = usual ? `${about}. If empty: ${usual}.` : `${about}.`;
  return h(
    "div",
    { class: `setting takes-${setting.takes}` },
    h("label", { for: id }, capitalised(name.replaceAll("-", " "))),
    control(setting, value, { id, name, "aria-describedby": `${id}-hint ${id}-trouble` }),
    h("p", { class: "hint", id: `${id}-hint` }, setting.form.includes("|") ? `${about}.` : hint),
    h("p", { class: "trouble", id: `${id}-trouble`, "data-of": `--${name}` }),
  );
}

/**
 * @param {Kind} kind
 * @param {string[]} left
 */
function contentChoice({ content }, left) {
  const boxes = content.map(({ name, about }) =>
    h(
      "label",
      { title: about },
      h("input", { type: "checkbox", name: WITHOUT, value: name, checked: left.includes(name) }),
      name,
    ),
  );
  return h(
    "details",
    { open: left.length > 0 },
    h("summary", {}, "Play without…"),
    h("div", { class: "boxes" }, boxes),
  );
}

/**
 * Opens the form, filled in as `link` has it, but for its seed.
 * @param {Kind} kind
 * @param {string | null | undefined} link
 * @param {(link: string) => Promise<Trouble[]>} start
 */
export function askSettings(kind, link, start) {
  const given = partsOf(link).settings;
  given.delete(SEED.name);
  const hasContent = kind.content.length > 0 && kind.settings.every(({ name }) => name !== WITHOUT);
  const general = h("p", { class: "trouble", role: "alert" });
  const form = h(
    "form",
    { class: "settings" },
    h(
      "div",
      { class: "fields" },
      [...kind.settings, SEED].map((it) => field(it, given.get(it.name), kind)),
    ),
    hasContent && contentChoice(kind, given.getAll(WITHOUT)),
    general,
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, "Start"),
      button("Cancel", () => dialog.close()),
    ),
  );
  const dialog = openDialog(`A new game of ${kind.name}`, "narrow", form);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const switches = kind.settings
      .filter(({ takes }) => takes === "nothing")
      .map(({ name }) => name);
    const filled = [...new FormData(form)].filter(([, value]) => String(value).trim());
    const fields = filled.map(([name, value]) => [
      name,
      switches.includes(name) ? "" : String(value).trim(),
    ]);
    const troubles = await start(`${kind.name}/${new URLSearchParams(fields)}`);
    if (troubles.length === 0) return dialog.close();

    const unplaced = new Set(troubles);
    for (const place of form.querySelectorAll("[data-of]")) {
      const own = troubles.filter((it) => it.place === place.getAttribute("data-of"));
      own.forEach((it) => unplaced.delete(it));
      fill(place, own.map(({ cause }) => capitalised(cause)).join("\n"));
      place.parentElement
        ?.querySelector("[name]")
        ?.setAttribute("aria-invalid", String(own.length > 0));
    }
    fill(general, [...unplaced].map(described).join("\n"));
    const wrong = form.querySelector("[aria-invalid=true]");
    if (wrong instanceof HTMLElement) wrong.focus();
  });
}
