// The list of design challenges, and the three screens of one challenge.

/** @import { Challenge } from "#exercises/types" */
/** @import { ScreenContext } from "#main" */
import { hasFinishedOnce, readAttempts } from "#challenges/attempts";
import { CHALLENGES_LEAD, challengeAddress, challengeCards } from "#challenges/cards";
import { addPredictions, drawDebrief } from "#challenges/debrief";
import { challengeWorkspace } from "#challenges/stages";
import { parseAddress } from "#textbook/library";
import { h } from "#ui/dom";
import { button, hint, row, titledScreen } from "#ui/widgets";
import { RequestError } from "#world/engine";

const PREDICT_LEAD =
  "You need no Rust compiler for this. It reveals the changes, so if you want to try a design of " +
  "your own, do that first.";

/** @param {ScreenContext} context */
export function challengeListScreen({ world }) {
  const predictable = world.kit.course.challenges.filter(({ debrief }) => debrief);
  const links = predictable.map((it) =>
    h("a", { class: "button", href: challengeAddress(it, "predict") }, it.name),
  );
  const lead = `Read a few designs, and guess which one each change will hurt. ${PREDICT_LEAD}`;
  const predictions = h("section", {}, h("h2", {}, "Or predict the costs"), hint(lead), row(links));
  const manual = h("p", {}, h("a", { href: "#manual/challenges" }, "How a change is measured"));
  const sections = [challengeCards(world), links.length > 0 && predictions, manual];
  return titledScreen("Design challenges", CHALLENGES_LEAD, "wide lesson-list", sections);
}

/** @param {ScreenContext} context */
export async function challengeScreen(context) {
  const { world, rest, signal } = context;
  const { name, place } = parseAddress(rest);
  const challenge = world.kit.course.challenges.find((it) => it.name === name.toLowerCase());
  if (!challenge) throw new RequestError(`There is no challenge called '${name.slice(0, 40)}'.`);
  const { debrief } = challenge;

  if (place === "predict" && debrief) {
    const article = header(challenge, "predict");
    article.append(hint(PREDICT_LEAD));
    await addPredictions(context, challenge, article);
    return article;
  }
  if (place === "debrief") {
    const article = header(challenge, "debrief");
    const isFinished = hasFinishedOnce(world.data, challenge);
    // The reference designs would reveal the later changes, so at first there are only the attempts.
    const parts = h("div", { class: "debrief" });
    const draw = async (/** @type {Challenge} */ shown) =>
      parts.replaceChildren(...(await drawDebrief(context, shown)));
    if (isFinished) await draw(challenge);
    else if (readAttempts(world.data, challenge)[0]?.versions.length)
      await draw({ ...challenge, debrief: null });
    else parts.append(hint("You have no costs yet. They appear when you have kept a version."));
    const reveal = button("Show the reference designs, and all the changes", async () => {
      revealRow.remove();
      await draw(challenge);
    });
    const revealRow = h("p", {}, reveal);
    article.append(parts, debrief && !isFinished ? revealRow : "");
    return article;
  }
  const { tasks, editor } = await challengeWorkspace(world, challenge, signal);
  const article = header(challenge);
  article.append(tasks);
  return h("div", { class: "exercise" }, article, editor);
}

/**
 * Creates an article that starts with the title, and links to the challenge's other screens.
 * @param {Challenge} challenge
 * @param {"predict" | "debrief"} [part]
 */
function header(challenge, part) {
  /** @type {(to: typeof part, text: string) => Element | false} */
  const link = (to, text) => to !== part && h("a", { href: challengeAddress(challenge, to) }, text);
  const links = [
    h("a", { href: "#challenges" }, "All challenges"),
    link(undefined, "Your code"),
    link("debrief", "Costs and debrief"),
    challenge.debrief && link("predict", "Predict instead"),
  ];
  return h(
    "article",
    { class: "lesson challenge" },
    h("h1", {}, `${challenge.name}: ${challenge.title}`),
    h("nav", { class: "row", "aria-label": "This challenge" }, links),
  );
}
