// The cards that lead to exercises, with the learner's progress.

/** @import { Exercise } from "#exercises/types" */
/** @import { PlayerData } from "#storage/player-data" */
import { exerciseAddress, readProgress } from "#exercises/course";
import { h } from "#ui/dom";

/**
 * @param {PlayerData} data
 * @param {Exercise[]} exercises
 */
export function exerciseCards(data, exercises) {
  const cards = exercises.map((exercise) => {
    const { isDone, isEdited } = readProgress(data, exercise);
    const attributes = {
      class: isDone && !isEdited ? "choice is-good" : "choice",
      href: exerciseAddress(exercise),
    };
    const done =
      isDone && h("span", { class: "score" }, isEdited ? "Passed, but changed since" : "Done");
    const card = h(
      "a",
      attributes,
      h("strong", {}, exercise.name),
      h("span", {}, exercise.title),
      done,
    );
    return h("li", {}, card);
  });
  return h("ul", { class: "choices" }, cards);
}
