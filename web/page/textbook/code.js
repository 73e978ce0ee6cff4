// Code in the textbook: single listings, diffs side by side, and tabs for several languages.

/** @import { CodeBlock } from "#protocol" */
import { h, tryLocalStorage } from "#ui/dom";
import { scroller, tabBar } from "#ui/widgets";

const LANGUAGE_KEY = "tiltyard language";

/** The name, the file extensions and the tokens of each language that is highlighted. */
const LANGUAGES = Object.entries({
  rust: {
    name: "Rust",
    file: /\.rs\b/,
    token: tokenPattern(
      "//",
      `as break const continue crate dyn else enum false fn for if impl in let loop match
      mod move mut pub ref return self static struct super trait true type use where while`,
    ),
  },
  java: {
    name: "Java",
    file: /\.java\b/,
    token: tokenPattern(
      "//",
      `abstract boolean case class default else enum extends false final for if implements
      import int interface new null private protected public record return static super switch
      this throw true var void while`,
    ),
  },
  python: {
    name: "Python",
    file: /\.py\b/,
    token: tokenPattern(
      "#",
      `and as class def elif else for from if import in is lambda not or pass raise return
      self while with`,
    ),
  },
  cpp: {
    name: "C++",
    file: /\.(cpp|hpp|cc|h)\b/,
    token: tokenPattern(
      "//",
      `auto bool class const default else explicit false for friend if int namespace
      nullptr override private protected public return static struct this true using virtual void
      while`,
    ),
  },
});

/** @param {string} language */
const syntaxOf = (language) => LANGUAGES.find(([key]) => key === language)?.[1];

/** The lines of a diff that name its files. They are not changes, although two start with - and +. */
const DIFF_HEADER = /^((?:diff .*\n)?(?:index .*\n)?--- .*\n\+\+\+ .*\n)/m;

/**
 * Returns a pattern with four groups: a comment, a literal, a keyword and a type name.
 * @param {string} commentMarker
 * @param {string} keywords
 */
function tokenPattern(commentMarker, keywords) {
  const literal = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\b\d[\w.]*/.source;
  const keyword = keywords.split(/\s+/).join("|");
  return new RegExp(`(${commentMarker}.*)|(${literal})|\\b(${keyword})\\b|\\b([A-Z]\\w*)`);
}

/**
 * Colours the tokens in one line of code.
 * @param {string} line
 * @param {string} language
 */
function highlight(line, language) {
  const token = syntaxOf(language)?.token;
  if (!token) return [line];
  // `split` returns the text before each token, and then the pattern's four groups.
  const classes = ["", "faint", "good", "side-2", "side-0"];
  return line.split(token).map((text, index) => {
    const className = classes[index % classes.length];
    return text && className ? h("span", { class: className }, text) : text;
  });
}

/**
 * Draws the lines of a diff. Its code is highlighted in the language of the file that its header or
 * its title names, or else in `language`.
 * @param {CodeBlock} block
 * @param {string} language
 */
function diffLines({ title, text }, language) {
  // `split` returns the changes and the headers in turn.
  const parts = text.trimEnd().split(DIFF_HEADER);
  return parts.flatMap((part, index) => {
    const lines = part ? part.replace(/\n$/, "").split("\n") : [];
    if (index % 2) return lines.map((line) => h("div", { class: "faint" }, line));
    const header = parts[index - 1];
    const named = LANGUAGES.find(([, { file }]) => file.test(header ?? title ?? ""))?.[0];
    return lines.map((line) => diffLine(line, named ?? (header ? "" : language)));
  });
}

/**
 * @param {string} line
 * @param {string} language
 */
function diffLine(line, language) {
  const [mark, code] = [line.slice(0, 1), highlight(line.slice(1), language)];
  if (mark === "@") return h("div", { class: "hunk" }, line.replaceAll("@@", ""));
  return h("div", { class: { "+": "added", "-": "removed" }[mark] }, mark, code);
}

/** @param {Element[]} lines */
function diffSummary(lines) {
  const count = (/** @type {string} */ kind) => lines.filter((line) => line.matches(kind)).length;
  return `lines: ${count(".added")} added, ${count(".removed")} removed`;
}

/**
 * @param {CodeBlock} block
 * @param {string} diffLanguage The language of the code in a diff that names no file.
 */
export function listing(block, diffLanguage = "") {
  const { language, title, text } = block;
  const isDiff = language === "diff";
  const plainLine = (/** @type {string} */ line) => h("div", {}, highlight(line, language));
  const lines = isDiff ? diffLines(block, diffLanguage) : text.trimEnd().split("\n").map(plainLine);
  const caption =
    language === "output" ? "Output" : (title ?? (language === "console" && "At a terminal"));
  return h(
    "figure",
    { class: "listing" },
    caption && h("figcaption", {}, caption, isDiff && h("span", {}, diffSummary(lines))),
    scroller(caption || "Code", h("pre", { class: "code" }, lines)),
  );
}

/**
 * Draws blocks that have no text between them.
 * @param {CodeBlock[]} blocks
 * @param {string} diffLanguage See `listing`.
 * @returns {Element | undefined} `undefined` if they are unrelated.
 */
export function relatedListings(blocks, diffLanguage) {
  const names = blocks.map(({ language }) => syntaxOf(language)?.name ?? "");
  if (blocks.length < 2) return undefined;
  const listings = blocks.map((block) => listing(block, diffLanguage));
  if (blocks.every(({ language }) => language === "diff"))
    return h("div", { class: "diffs" }, listings);
  if (names.includes("") || new Set(names).size < names.length) return undefined;

  const tabs = tabBar((name) => {
    tryLocalStorage(() => localStorage.setItem(LANGUAGE_KEY, name));
    select(name);
  });
  /** @param {string | null | undefined} wanted */
  function select(wanted) {
    const selected = names.find((name) => name === wanted) ?? names[0];
    tabs.show({ names, selected });
    listings.forEach((one, index) => one.classList.toggle("print-only", names[index] !== selected));
  }
  select(tryLocalStorage(() => localStorage.getItem(LANGUAGE_KEY)));
  return h("div", { class: "languages" }, tabs.element, listings);
}
