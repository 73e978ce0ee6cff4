// For a game that reads a file: edit it and run it, and check another program's output for it.

/** @import { Document, Report, Trouble } from "#protocol" */
/** @import { World } from "#world" */
import { button, fill, h, panel, scroller } from "#dom";
import { download } from "#files";
import { startOf } from "#link";
import { STOPPED, described, relay, remark } from "#notices";
import { fileOf } from "#play/address";
import { Pad } from "#play/pad";

const MOST_LINES = 2000;
/** The name under which the output is checked, which no file can have. */
const THEIRS = "Your output";

/**
 * @param {World} world
 * @param {string} game
 * @param {Document} sample
 * @param {boolean} isFromLink Whether a link has just brought the game.
 * @param {AbortSignal} signal
 */
export async function editor(world, game, sample, isFromLink, signal) {
  const { drafts } = world.keeper;
  const source = new Pad("The file", `${game} file`, drafts, () => void run(), signal);
  const theirs = new Pad(THEIRS, `${game} output`, drafts, () => void check(), signal);
  const [draft, linked] = [await drafts.read(`${game} file`), fileOf(world)];
  source.document = draft ?? linked ?? sample;
  const offer = h("div", { class: "row" });
  if (isFromLink && draft && linked && linked.text.trim() !== draft.text.trim()) {
    const replace = button("Replace it with the link's", () => source.open(linked));
    fill(offer, h("span", {}, "This is your own text. The link has played another."), replace);
  }
  theirs.document = (await drafts.read(`${game} output`)) ?? { name: THEIRS, text: "" };
  const [errors, verdict] = [h("div", { role: "status" }), h("div", { role: "status" })];
  const output = h("div", {}, h("p", { class: "hint" }, "Run the file to see what it prints."));
  const aged = h("p", { class: "hint" }, "The file has changed since it printed this.");
  theirs.onEdit = () => unpraise(verdict);
  source.onEdit = () => {
    [errors, verdict].forEach(unpraise);
    if (output.querySelector("pre")) output.prepend(aged);
  };

  /**
   * Feeds the file to a fresh game with the same settings.
   * @param {Document | null} submission
   */
  async function feed(submission) {
    const started = await world.order({ to: "follow", link: await startLike(world, game) });
    if (started) relay(started);
    if (!started || started.troubles.length) return undefined;
    return world.order({ to: "feed", file: source.document, theirs: submission });
  }

  /** Says whether the file ran to its end. */
  async function run() {
    fill(verdict);
    fill(offer);
    theirs.mark(new Map());
    const report = await feed(null);
    if (!report) return false;
    const praise = h("p", { class: "verdict" }, "✓ The file ran with no error.");
    fill(errors, showTroubles(report.troubles, source) || praise);
    fill(output, showOutput(report));
    return !report.isStopped;
  }

  /** A check ends at the first wrong line, so the whole output comes from a run before it. */
  async function check() {
    const report = (await run()) && (await feed({ name: THEIRS, text: theirs.document.text }));
    if (!report) return;
    const faults = report.troubles.filter(({ isWarning }) => !isWarning);
    const wrong = faults.filter(({ place }) => place?.startsWith(THEIRS));
    // The cause may be in the file, and not in the output.
    const others = faults
      .filter((it) => !wrong.includes(it))
      .map((it) => h("p", { class: "trouble" }, described(it)));
    const said = report.isStopped ? h("p", {}, STOPPED) : report.remarks.map(showApproval);
    fill(verdict, showTroubles(wrong, theirs), others, said);
  }

  const save = button("Download", () => download(source.document.name, source.document.text));
  return [
    panel(
      "The file",
      "editor",
      h(
        "p",
        { class: "hint" },
        "Edit it, or drop your own here. Running it starts the game afresh.",
      ),
      source.element,
      offer,
      h("div", { class: "row" }, button("Run", run, { class: "primary" }), source.picker, save),
      errors,
    ),
    panel("What it prints", "output", output),
    panel(
      "Check your own program",
      "editor",
      h(
        "p",
        { class: "hint" },
        "Paste or drop what your program prints for that file, to find its first wrong line.",
      ),
      theirs.element,
      h("div", { class: "row" }, button("Check", check, { class: "primary" }), theirs.picker),
      verdict,
    ),
  ];
}

/**
 * The link to a fresh game with the settings of the one in progress.
 * @param {World} world
 * @param {string} game
 */
async function startLike({ view, keeper }, game) {
  const name = `${game} settings`;
  // A long file leaves the game with no link, so its settings are kept until then.
  if (view?.link)
    void keeper.drafts.replace(name, { name, text: startOf(view.link), isCopy: true });
  const link = (await keeper.drafts.read(name))?.text ?? game;
  if (view?.isLoaded) {
    remark("This run does not have the loaded game's settings. 'New game…' sets them.");
  }
  return link;
}

/**
 * Its first line is the verdict. Any others say what the check has not tested.
 * @param {string} approval
 */
function showApproval(approval) {
  const [first, ...rest] = approval.split("\n");
  const limits = rest.length > 0 && h("p", { class: "hint" }, rest.join("\n"));
  return h("div", { class: "verdict" }, h("p", {}, `✓ ${first}`), limits);
}

/**
 * A tick no longer holds once its text has changed. Errors stay, as a list to work through.
 * @param {HTMLElement} place
 */
function unpraise(place) {
  for (const tick of place.querySelectorAll(".verdict")) tick.remove();
}

/**
 * Marks each at its line of `pad`, and lists them with a way there.
 * @param {Trouble[]} troubles
 * @param {Pad} pad
 */
function showTroubles(troubles, pad) {
  const placed = troubles.map((it) => ({
    ...it,
    line: Number(/:(\d+)$/.exec(it.place ?? "")?.[1]),
  }));
  pad.mark(new Map(placed.map(({ line, cause }) => [line, cause])));
  const items = placed.map((it) => {
    const place = it.line > 0 && button(`Line ${it.line}`, () => pad.select(it.line));
    const cause = place ? it.cause : described(it);
    return h(
      "li",
      {},
      place,
      cause.includes("\n") ? scroller("The mistake", h("pre", {}, cause)) : h("span", {}, cause),
    );
  });
  return items.length > 0 && h("ul", { class: "troubles" }, items);
}

/** @param {Report} report */
function showOutput({ output }) {
  if (output.length === 0) return h("p", { class: "hint" }, "It prints nothing.");
  const shown = output
    .slice(0, MOST_LINES)
    .join("\n")
    .split("\n", MOST_LINES + 1);
  const isCut = shown.length > MOST_LINES || output.length > MOST_LINES;
  return [
    scroller("The output", h("pre", {}, shown.slice(0, MOST_LINES).join("\n"))),
    isCut && h("p", { class: "hint" }, `These are its first ${MOST_LINES} lines.`),
    button("Download the output", () => download("output.txt", `${output.join("\n")}\n`)),
  ];
}
