// The cards that lead to the challenges, with the learner's progress.

/** @import { Challenge } from "#exercises/types" */
/** @import { World } from "#world/world" */
import { currentVersions, hasFinishedOnce } from "#challenges/attempts";
import { capitalise, h } from "#ui/dom";
import { linkCard } from "#ui/widgets";

export const CHALLENGES_LEAD =
  "Redesign a working program. Then its requirements change, and you see what each change costs " +
  "in your design.";

/**
 * @param {Challenge} challenge
 * @param {"predict" | "debrief"} [part]
 */
export const challengeAddress = ({ name }, part) => `#challenge/${name}${part ? `/${part}` : ""}`;

/** @param {World} world */
export function challengeCards({ kit, data }) {
  const cards = kit.course.challenges.map((challenge) => {
    const isDone = hasFinishedOnce(data, challenge);
    const stage = currentVersions(data, challenge).length;
    return linkCard({
      href: challengeAddress(challenge),
      title: challenge.name,
      about: `${challenge.title}. ${capitalise(challenge.duration)}.`,
      score: isDone ? "Done" : stage > 0 && `At change ${stage}`,
      isDone,
    });
  });
  return h("ul", { class: "choices" }, cards);
}
