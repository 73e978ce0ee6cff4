// Draws a parsed Markdown page.

/** @import { CodeBlock, MarkdownNode } from "#protocol" */
/** @import { Page } from "#textbook/library" */
/** @import { World } from "#world/world" */
import { listing, relatedListings } from "#textbook/code";
import { drawDiagram } from "#textbook/diagram";
import { addressOf, placeAddress, plainText } from "#textbook/library";
import { quiz } from "#textbook/quiz";
import { h } from "#ui/dom";
import { scroller } from "#ui/widgets";

const HEADING_TAGS = /** @type {const} */ (["h1", "h2", "h3"]);
const NOT_SOURCE_CODE = ["", "console", "diff", "output", "text"];

/**
 * Draws a short text, such as a task. Its headings are not links, because it has no address.
 * @param {World} world
 * @param {string} markdown
 */
export async function drawMarkdown(world, markdown) {
  const nodes = (await world.query("markdown", { folder: "docs/", markdown })) ?? [];
  return new MarkdownView(world, { address: "", nodes }).draw(nodes);
}

export class MarkdownView {
  #world;
  #page;
  #scene;
  /** The language of the latest listing, which a diff after it is most likely in too. */
  #language = "";

  /**
   * @param {World} world
   * @param {Page} page
   * @param {Element} [scene] Replaces the command that would show the scene in a terminal.
   */
  constructor(world, page, scene) {
    this.#world = world;
    this.#page = page;
    this.#scene = scene;
  }

  /**
   * @param {MarkdownNode[]} nodes
   * @returns {(Element | string)[]}
   */
  draw(nodes) {
    const drawn = [];
    /** @type {CodeBlock[]} */
    let blocks = [];
    for (const [index, node] of nodes.entries()) {
      if (node.node !== "code") {
        drawn.push(this.#drawNode(node));
        continue;
      }
      blocks.push(node);
      if (!NOT_SOURCE_CODE.includes(node.language)) this.#language = node.language;
      if (nodes[index + 1]?.node === "code") continue;
      const related = relatedListings(blocks, this.#language);
      drawn.push(related ?? blocks.map((block) => this.#drawCode(block)));
      blocks = [];
    }
    return drawn.flat();
  }

  /** @param {Exclude<MarkdownNode, { node: "code" }>} node */
  #drawNode(node) {
    const children = "children" in node ? this.draw(node.children) : [];
    switch (node.node) {
      case "text":
        return node.text;
      case "element":
        if (node.tag === "table") return scroller("A table", h("table", {}, children));
        // A heading with no text would confuse a screen reader.
        return h(node.tag === "th" && children.length === 0 ? "td" : node.tag, {}, children);
      case "heading": {
        const href = placeAddress(this.#page.address, node.slug);
        const hasLink = node.children.some((child) => child.node === "link");
        const content =
          node.level === 1 || hasLink || !this.#page.address
            ? children
            : h("a", { href }, children);
        const attributes = { "data-place": node.slug, tabindex: -1 };
        return h(HEADING_TAGS[node.level - 1] ?? "h4", attributes, content);
      }
      case "list": {
        const items = node.items.map(({ children, isChecked }) =>
          h("li", {}, isChecked !== null && (isChecked ? "☑ " : "☐ "), this.draw(children)),
        );
        return h(node.start === null ? "ul" : "ol", { start: node.start }, items);
      }
      case "link": {
        const href = addressOf(this.#world, this.#page, node.target);
        if (href) return h("a", { href, rel: "noreferrer" }, children);
        const path = node.target.to === "file" ? node.target.path : "";
        const isNamed = plainText(node.children) === path;
        return h("span", {}, children, !isNamed && h("span", { class: "path" }, ` (${path})`));
      }
      case "image": {
        const picture = node.target.to === "file" && this.#world.kit.manual[node.target.path];
        if (!picture) return h("span", {}, children);
        const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
        return h("img", { src, alt: plainText(node.children) });
      }
      case "quiz":
        return quiz(this.#world.data, this.#page, node.questions, (nodes) => this.draw(nodes));
    }
  }

  /** @param {CodeBlock} block */
  #drawCode(block) {
    const { lesson } = this.#page;
    if (this.#scene && block.text.startsWith(`$ tiltyard explain ${lesson} --step\n`)) {
      return this.#scene;
    }
    // In the manual, a `text` block may also be a board or a file, which must stay as it is.
    if (!lesson || block.language !== "text") return listing(block, this.#language);
    return h("div", { class: "lesson-diagram" }, scroller("A diagram", drawDiagram(block.text)));
  }
}
