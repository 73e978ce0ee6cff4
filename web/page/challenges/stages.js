// Working on a challenge: the task of the open stage, the editor, and the cost of the code in it.

/** @import { Challenge } from "#exercises/types" */
/** @import { Task } from "#exercises/workbench" */
/** @import { World } from "#world/world" */
import { beginAttempt, currentVersions, keepVersion, readAttempts } from "#challenges/attempts";
import { challengeAddress } from "#challenges/cards";
import { describeFigures, measure, placeTable } from "#challenges/costs";
import { workbench } from "#exercises/workbench";
import { drawMarkdown } from "#textbook/markdown";
import { fill, focusFirst, h } from "#ui/dom";
import { goTo } from "#ui/navigation";
import { button, collapsible, errorText, hint, row } from "#ui/widgets";
import { RequestError } from "#world/engine";

/**
 * @param {World} world
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 */
export async function challengeWorkspace(world, challenge, signal) {
  const { data, kit } = world;
  const { stages } = challenge;
  const tasks = h("div", { class: "stages" });
  const cost = h("div", { class: "cost", role: "status" });
  const openStage = () => currentVersions(data, challenge).length;
  const openFrame = () => (stages[openStage()] ?? stages.at(-1))?.frame ?? ["", ""];
  /** The latest check at the open stage. @type {{ text: string, outcome: string } | undefined} */
  let lastCheck;

  /** @type {Task} */
  const task = {
    ...challenge,
    frame: openFrame(),
    buttons: button("Measure", () => showCost(editor.text())),
    onEdit: () => fill(cost),
    onCheck(text, outcome) {
      lastCheck = { text, outcome };
      return outcome === "fail" ? fill(cost) : showCost(text);
    },
  };
  const editor = await workbench(world, task, signal);
  editor.result.after(cost);
  let shown = "";
  await showStage();
  data.addEventListener("changeInOtherTab", showStage, { signal });
  return { tasks, editor: editor.element };

  /** Shows the task of the open stage first, because it is what the learner needs most. */
  async function showStage() {
    const [open, attempt] = [openStage(), Math.max(1, readAttempts(data, challenge).length)];
    if (shown === `${attempt} ${open}`) return;
    shown = `${attempt} ${open}`;
    task.frame = openFrame();
    lastCheck = undefined;
    fill(editor.result);
    fill(cost);

    const story = await drawMarkdown(world, challenge.story);
    const earlier = [collapsible("The story", story)];
    for (const { title, task } of stages.slice(1, open)) {
      earlier.push(collapsible(title, await drawMarkdown(world, task)));
    }
    const stage = stages[open];
    const finished =
      "You have made every change. Read the debrief, or go back and try another design.";
    fill(
      tasks,
      open === 0 && story,
      h("h2", { tabindex: -1 }, stage?.title ?? "Finished"),
      hint(
        `Attempt ${attempt}${stage && open > 0 ? `, change ${open} of ${stages.length - 1}` : ""}`,
      ),
      await drawMarkdown(world, stage?.task ?? finished),
      open > 0 && earlier,
      goBackButtons(open),
    );
  }

  /** @param {number} open */
  function goBackButtons(open) {
    const versions = currentVersions(data, challenge);
    /** @type {(label: string, earlier: string[], text: string) => Element} */
    const restartButton = (label, earlier, text) =>
      button(label, async () => {
        beginAttempt(data, challenge, earlier);
        editor.replaceText(text);
        await showNewStage();
      });
    const changes = versions
      .slice(0, stages.length - 1)
      .map((text, index) =>
        restartButton(`Before change ${index + 1}`, versions.slice(0, index + 1), text),
      );
    const design = open > 0 && restartButton("Your design", [], versions[0] ?? "");
    return collapsible("Go back", [
      hint(
        "This starts a new attempt. Your earlier attempts are kept, so that you can compare them.",
      ),
      row(restartButton("The starting code", [], challenge.starter), design, changes),
    ]);
  }

  async function showNewStage() {
    await showStage();
    focusFirst(tasks, "h2:not([data-place])");
  }

  /**
   * Measures the code. If it has passed, or cannot be checked, also offers to keep it and go on.
   * @param {string} text
   */
  async function showCost(text) {
    const outcome = lastCheck?.text === text ? lastCheck.outcome : undefined;
    const mayKeep = !kit.course.playground || outcome === "pass" || outcome === "unchecked";
    const [versions, open] = [currentVersions(data, challenge), openStage()];
    let measured;
    try {
      measured = await describeCost(versions.at(-1), text);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return void fill(cost, errorText(`Not measured: ${error.message}.`));
    }
    if (text !== editor.text() || open !== openStage()) return;
    const goal = open + 1 < stages.length ? `show change ${open + 1}` : "finish";
    const label = `Keep this version${outcome === "pass" ? "" : " without a check"}, and ${goal}`;
    const keep = button(label, () => keepAndGoOn(text, open), {
      class: outcome === "pass" && "primary",
    });
    fill(cost, measured, mayKeep && open < stages.length && row(keep));
    cost.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string | undefined} previous
   * @param {string} text
   */
  async function describeCost(previous, text) {
    if (previous === undefined) {
      const own = await measure(world, [text]);
      const start = await measure(world, [challenge.starter]);
      const size = (/** @type {typeof own} */ it) => `${it.lines} lines in ${it.places} places`;
      return [h("p", {}, `Your design has ${size(own)}. The starting code has ${size(start)}.`)];
    }
    const [change] = (await measure(world, [previous, text])).changes;
    return (
      change && [h("p", { class: "strong" }, describeFigures(change.figures)), placeTable(change)]
    );
  }

  /**
   * @param {string} text
   * @param {number} stage
   */
  async function keepAndGoOn(text, stage) {
    if (stage !== openStage()) return;
    keepVersion(data, challenge, text);
    if (openStage() === stages.length) goTo(challengeAddress(challenge, "debrief"));
    else await showNewStage();
  }
}
