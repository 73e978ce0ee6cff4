// Says in a few sentences how a game was won.

/** @import { Both, Game, Story } from "#tournament/types" */
import { counted } from "#ui/dom";

/** A hill is clearly ahead if it has this many times as much as the other. */
const CLEAR_LEAD = 1.3;
/** Fewer fights than this make little difference. */
const MIN_FIGHTS = 5;

/**
 * Returns the result, and then its causes.
 * @param {Game} game
 * @param {Story} story
 * @param {Both<string>} names
 */
export function explain({ forfeits, cycles }, story, names) {
  const { winner } = story;
  const failures = forfeits.flatMap((cause, seat) =>
    cause ? `The queen of ${names[seat]} ${cause} in cycle ${cycles}.` : [],
  );
  if (failures.length > 0)
    return [winner === null ? "Both forfeit." : `${names[winner]} wins by forfeit.`, ...failures];
  if (winner === null) return ["A draw.", `Neither hill has won after ${cycles} cycles.`];
  return [`${names[winner]} wins.`, ...causes(story, winner, names)];
}

/**
 * @param {Story} story
 * @param {0 | 1} winner
 * @param {Both<string>} names
 */
function causes({ moments }, winner, names) {
  const loser = winner === 0 ? 1 : 0;
  const [won, lost] = [names[winner], names[loser]];
  const history = moments.map(({ hills }) => ({ own: hills[winner], rival: hills[loser] }));
  const [beforeFall, end] = history.slice(-2);
  if (!beforeFall || !end) return [];
  const { own, rival } = end;
  const sentences = [];

  if (own.delivered > CLEAR_LEAD * rival.delivered)
    sentences.push(`${won} gathered much more food: ${own.delivered} against ${rival.delivered}.`);
  const posted = Math.max(...history.map(({ own }) => own.posted));
  const how = posted > 0 ? `With up to ${counted(posted, "warrior")} posted on the meadow, ` : "";
  if (own.kills >= MIN_FIGHTS && own.kills > CLEAR_LEAD * rival.kills)
    sentences.push(`${how}${won} killed ${own.kills} foragers. ${lost} killed ${rival.kills}.`);
  else if (own.kills >= MIN_FIGHTS && rival.starved)
    sentences.push(
      `Both were raided. ${won} lost ${rival.kills} foragers, and ${lost} lost ${own.kills}.`,
    );
  if (own.duels > CLEAR_LEAD * rival.duels && own.duels + rival.duels >= MIN_FIGHTS)
    sentences.push(`${won} won ${own.duels} of the ${own.duels + rival.duels} duels.`);

  if (rival.starved) {
    const left = `${won} still had ${counted(own.foragers, "forager")} and ${own.food} food`;
    return [...sentences, `${lost} had no forager left, and no food to breed one. ${left}.`];
  }
  // The last attack began when all of the winner's warriors were last at home.
  const start = history.slice(0, -2).findLastIndex(({ own }) => own.warriors === own.guards);
  const armies = history.slice(Math.max(start, 0)).map(({ own }) => own.warriors - own.guards);
  const army = `with up to ${counted(Math.max(...armies), "warrior")} away from home`;
  sentences.push(`${won} stormed the hill of ${lost}, ${army}.`);
  const { guards, warriors } = beforeFall.rival;
  if (guards >= MIN_FIGHTS)
    sentences.push(
      `The last ${guards} guards of ${lost} died in one cycle. A warrior gets stronger with each win.`,
    );
  else if (warriors - guards > guards)
    sentences.push(`${lost} had ${counted(warriors - guards, "warrior")} away from home.`);
  return sentences;
}
