// The screens with a tournament's results: all of them, and the games of one pair.

/** @import { Both, Entry, Game, Results, Row } from "#tournament/types" */
import { h } from "#ui/dom";
import { cell, hint, panel, scroller, table, titledScreen } from "#ui/widgets";

/** @param {Results} results */
export function resultsScreen(results) {
  const { names, games, runs, leftOut, verdict } = results;
  const played = `${names.length} queens played ${games.length.toLocaleString("en")} games, ${runs} for each pair.`;
  const absent =
    leftOut > 0 && hint(`${leftOut} more could not take part. Your teacher has the reason.`);
  const standings = panel("Standings", "standings", standingsTable(results), absent);
  const sides = h("div", { class: "results" }, standings, bestGames(results));
  return titledScreen("Results", `${played} ${verdict}`, "wide", sides, headToHead(results));
}

/** @param {Results} results */
function standingsTable({ standings, names }) {
  const rows = standings.map(({ entry, rank, possibleRanks: [best, worst], score, record }) => [
    cell(rank),
    h("th", { scope: "row" }, names[entry]),
    h("td", { class: "score", style: `--score: ${score}%` }, `${score.toFixed(1)}%`),
    cell(best < worst && `${best} to ${worst}`),
    ...record.map(cell),
  ]);
  const heading = ["Rank", "Entry", "Score", "Could be", "Won", "Drawn", "Lost", "Forfeits"];
  const note = "A draw counts half. “Could be” has the ranks that more games could still give.";
  return [scroller("All ranks", table(heading, rows)), hint(note)];
}

/** @param {Results} results */
function bestGames({ highlights, games, names }) {
  const items = highlights.map(({ title, reason, game }) => {
    const players = games[game]?.entries.map((entry) => names[entry]).join(" against ");
    const parts = [h("h3", {}, title), h("span", { class: "players" }, players), hint(reason)];
    return h("li", {}, h("a", { href: `#game/${game + 1}` }, parts));
  });
  const none = items.length === 0 && hint("Every game was a draw or a forfeit.");
  return panel("Games to watch", "best-games", none || h("ol", {}, items));
}

/** @param {Results} results */
function headToHead({ standings, names }) {
  /** @type {(row: Row, other: Entry) => HTMLElement} */
  const meeting = ({ entry, against }, other) => {
    if (entry === other) return cell("");
    const score = Math.round(100 * (against[other] ?? 0));
    const title = `${names[entry]} against ${names[other]}: ${score}%`;
    const style = `--side: var(--side-${score < 50 ? 1 : 0}); --lead: ${0.7 * Math.abs(score - 50)}%`;
    const link = h("a", { href: `#pair/${entry + 1}/${other + 1}`, title }, score);
    return h("td", { style }, link);
  };
  const rows = standings.map((row, index) => [
    h("th", { scope: "row" }, `${index + 1}. ${names[row.entry]}`),
    ...standings.map(({ entry }) => meeting(row, entry)),
  ]);
  const heading = ["Entry", ...standings.map((_, index) => index + 1)];
  const note = "Each row’s score against each column, in percent. Choose one to see its games.";
  const pairs = scroller("All pairs", table(heading, rows));
  return panel("Head to head", "head-to-head", hint(note), pairs);
}

/**
 * @param {Results} results
 * @param {Both<Entry>} pair
 */
export function pairScreen({ games, names }, [first, second]) {
  /** @param {Game} game */
  const resultOf = ({ winner, forfeits }) => {
    const isForfeit = forfeits.some(Boolean);
    if (winner === null) return isForfeit ? "Both forfeited" : "A draw";
    return `${names[winner]} won${isForfeit ? " by forfeit" : ""}`;
  };
  const rows = [...games.entries()]
    .filter(([, { entries }]) => entries.includes(first) && entries.includes(second))
    .map(([index, game]) => {
      const link = h("a", { href: `#game/${index + 1}` }, `Game ${index + 1}`);
      return [link, resultOf(game), game.cycles].map(cell);
    });
  const title = `${names[first]} against ${names[second]}`;
  const lead = "Each meadow was played twice, with the hills swapped.";
  const list = scroller("The games", table(["Replay", "Result", "Cycles"], rows));
  return titledScreen(title, lead, "", list);
}
