// The pages of the textbook, which are the lessons and the manual, and their addresses.

/** @import { LinkTarget, MarkdownNode } from "#protocol" */
/** @import { World } from "#world/world" */
import { RequestError } from "#world/engine";

/**
 * @typedef {object} Page
 * @property {string} address
 * @property {MarkdownNode[]} nodes
 * @property {string} [lesson] The name of the lesson. A page of the manual has none.
 * @property {boolean} [hasScene]
 */

/** Pages never change, so each is parsed only once. @type {Map<string, Page>} */
const parsed = new Map();

/** @param {string} name */
export const lessonAddress = (name) => `#lesson/${encodeURIComponent(name)}`;

/**
 * Returns the address of a section or a step. An empty `place` is the top of the page.
 * @param {string} pageAddress
 * @param {string} place
 */
export const placeAddress = (pageAddress, place) =>
  place ? `${pageAddress}/${place}` : pageAddress;

/**
 * Splits the end of an address into the name of a page and a place in it.
 * @param {string} rest
 */
export function parseAddress(rest) {
  const decode = (part = "") => new URLSearchParams(`part=${part}`).get("part") ?? "";
  const [name, place] = rest.split("/");
  return { name: decode(name), place: decode(place).toLowerCase() };
}

/**
 * Returns the path in the repository of each page of the manual, by the page's name, which is
 * the name of its file.
 * @param {World} world
 */
export function manualPaths({ kit }) {
  const paths = Object.keys(kit.manual).filter((path) => path.endsWith(".md"));
  const nameOf = (/** @type {string} */ path) => path.replace(/^.*\/|README|\.md$/g, "");
  return new Map(paths.map((path) => [nameOf(path).toLowerCase(), path]));
}

/**
 * @param {World} world
 * @param {string} name Any of the lesson's names.
 */
export function loadLesson(world, name) {
  return cached(lessonAddress(name), async () => {
    const lesson = await world.query("lesson", { name });
    return lesson && { ...lesson, lesson: lesson.name, address: lessonAddress(lesson.name) };
  });
}

/**
 * @param {World} world
 * @param {string} name An empty name is the manual's table of contents.
 */
export function loadManualPage(world, name) {
  const address = `#manual/${name}`;
  return cached(address, async () => {
    const path = manualPaths(world).get(name);
    if (!path) throw new RequestError(`The manual has no page called '${name.slice(0, 40)}'.`);
    const [folder, markdown] = [path.replace(/[^/]*$/, ""), world.kit.manual[path] ?? ""];
    const nodes = await world.query("markdown", { folder, markdown });
    return nodes && { address, nodes };
  });
}

/**
 * @param {string} key
 * @param {() => Promise<Page | undefined>} load
 */
async function cached(key, load) {
  const page = parsed.get(key) ?? (await load());
  if (!page) throw new RequestError("The page could not be read.");
  parsed.set(key, page);
  return page;
}

/**
 * Returns the address that a link in `page` leads to, unless it is a file outside the textbook.
 * @param {World} world
 * @param {Page} page
 * @param {LinkTarget} target
 */
export function addressOf(world, page, target) {
  if (target.to === "web") return target.address;
  if (target.to === "thisPage") return placeAddress(page.address, target.section);
  if (target.to === "lesson") return placeAddress(lessonAddress(target.name), target.section);
  const [name] = [...manualPaths(world)].find(([, path]) => path === target.path) ?? [];
  if (name === undefined) return undefined;
  return name || target.section ? placeAddress(`#manual/${name}`, target.section) : "#manual";
}

/**
 * Returns the text of `nodes` without any formatting. Of a quiz, it includes only the questions.
 * @param {MarkdownNode[]} nodes
 * @returns {string}
 */
export function plainText(nodes) {
  const texts = nodes.map((node) => {
    if (node.node === "text" || node.node === "code") return node.text;
    if (node.node === "list") return node.items.map((item) => `${plainText(item.children)} `);
    if (node.node === "quiz") return node.questions.map(({ text }) => `${plainText(text)} `);
    const isBlock = node.node === "element" && ["p", "td", "th"].includes(node.tag);
    return plainText(node.children) + (isBlock ? " " : "");
  });
  return texts.flat().join("");
}
