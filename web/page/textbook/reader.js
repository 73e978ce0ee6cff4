// The layout of a textbook page: the text, its table of contents, and the place that a link names.

/** @import { Page } from "#textbook/library" */
/** @import { Child } from "#ui/dom" */
/** @import { World } from "#world/world" */
import { placeAddress, plainText } from "#textbook/library";
import { MarkdownView } from "#textbook/markdown";
import { answerKey, questionsOf } from "#textbook/quiz";
import { searchForm } from "#textbook/search";
import { h } from "#ui/dom";
import { markAsTarget } from "#ui/navigation";
import { collapsible } from "#ui/widgets";

/** The width from which the contents are beside the text. The style sheet has the same value. */
const WIDE = "(width >= 64rem)";

/**
 * @param {Page} page
 * @param {AbortSignal} signal
 */
function contents({ nodes, address }, signal) {
  const links = nodes.map((node) => {
    if (node.node !== "heading" || ![2, 3].includes(node.level)) return null;
    const link = h("a", { href: placeAddress(address, node.slug) }, plainText(node.children));
    return h("li", { class: `level-${node.level}` }, link);
  });
  if (!links.some(Boolean)) return null;
  const wide = matchMedia(WIDE);
  const list = collapsible("Contents", h("ul", {}, links), wide.matches);
  wide.addEventListener("change", () => (list.open = wide.matches), { signal });
  return list;
}

/**
 * @param {{ world: World, signal: AbortSignal }} context
 * @param {Page} page
 * @param {{ place: string, scene?: Element, footer?: Child }} parts `place` is a heading's slug.
 */
export function reader({ world, signal }, page, { place, scene, footer }) {
  const view = new MarkdownView(world, page, scene);
  const article = h("article", { class: "lesson" }, view.draw(page.nodes));
  if (scene && !article.contains(scene)) article.append(scene);
  const questions = questionsOf(page);
  if (questions.length) article.append(answerKey(questions, (nodes) => view.draw(nodes)));
  if (footer) article.append(h("footer", {}, footer));
  markAsTarget(article.querySelector(`[data-place="${CSS.escape(place)}"]`));

  const attributes = { class: "contents", "aria-label": "This page" };
  const sidebar = h("nav", attributes, searchForm().form, contents(page, signal));
  return h("div", { class: "textbook" }, sidebar, article);
}
