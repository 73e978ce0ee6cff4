// The course's contents.

/** @import { Listed } from "#protocol" */
/** @import { Visit } from "#main" */
import { capitalised, h } from "#dom";

const PARTS = [
  "With a scene to step through",
  "How to choose, and the other classic patterns",
  "From plugins",
];

/** @param {Listed} lesson */
export function addressOf({ name }) {
  return `#lesson/${encodeURIComponent(name)}`;
}

/** @param {Visit} visit */
export async function lessons({ catalogue }) {
  const parts = catalogue.lessons.map((part, index) => {
    const items = part.map((lesson) =>
      h(
        "li",
        {},
        h(
          "a",
          { class: "choice", href: addressOf(lesson) },
          h("strong", {}, lesson.title),
          h("span", {}, capitalised(lesson.about)),
        ),
      ),
    );
    return (
      part.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, PARTS[index]),
        h(index ? "ul" : "ol", { class: "choices" }, items),
      )
    );
  });
  const lead =
    "Each lesson starts from a problem in one of the games, and ends in the code that runs on this page.";
  return h(
    "div",
    { class: "sheet broad contents" },
    h("h1", {}, "Lessons"),
    h("p", { class: "lead" }, lead),
    parts,
  );
}
