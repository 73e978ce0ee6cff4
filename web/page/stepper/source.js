// The stepper's source pane. It shows a step's file, and highlights the current function and line.

/** @import { Code, Stop, TintedText } from "#protocol" */
import { tintName } from "#scene/colours";
import { fill, h } from "#ui/dom";
import { pane, scroller } from "#ui/widgets";

/**
 * @param {TintedText[]} line
 * @param {number} index
 */
function drawLine(line, index) {
  const spans = line.map(([text, tint]) =>
    tint === "plain" ? text : h("span", { class: tintName(tint) }, text),
  );
  const element = h("div", { "data-line": index + 1 }, spans);
  // Hide the anchor comments, which only mark the listings for the lessons.
  element.hidden = element.textContent.trim().startsWith("// ANCHOR");
  return element;
}

/** @param {Record<string, Code>} files */
export function sourcePane(files) {
  const [title, toggle] = [h("span"), h("button", { type: "button" })];
  const code = h("pre", { class: "code numbered" });
  const viewport = scroller("The source", code);
  let shownFile = "";
  // The pane cannot scroll until it is attached to the page.
  new ResizeObserver(scroll).observe(viewport);
  return { element: pane("source", [title, toggle], viewport), show };

  /** @param {Stop} stop */
  function show(stop, isOnCaller = false) {
    const source = isOnCaller ? stop.caller : stop.source;
    toggle.hidden = !stop.caller;
    toggle.textContent = isOnCaller ? "Show the method" : "Show the caller";
    toggle.onclick = () => show(stop, !isOnCaller);
    if (!source) return;

    const isDefault = source.isDefault && !isOnCaller && "call" in stop;
    const note =
      isDefault && h("span", { class: "hint" }, ` (default method, used by ${stop.call.to})`);
    fill(title, h("code", {}, `${source.file}:${source.line}`), note);
    if (shownFile !== source.file)
      fill(
        code,
        files[source.file]?.map(drawLine) ?? "The source of this plugin is not in the page.",
      );
    shownFile = source.file;
    const [first, last] = source.function ?? [source.line, source.line];
    // The trace does not say which line returned, so a return marks the method's first line.
    code.classList.toggle("returning", stop.kind === "return" && !isOnCaller);
    for (const [index, line] of Array.from(code.children).entries()) {
      const number = index + 1;
      const isInFunction = number >= first && number <= last;
      line.classList.toggle("in-function", isInFunction || number === source.block);
      line.classList.toggle("function-start", number === first);
      line.ariaCurrent = number === source.line ? "step" : null;
    }
    scroll();
  }

  /** Scrolls to just above the function's start, or further if the current line would be hidden. */
  function scroll() {
    const first = code.querySelector(".function-start");
    const current = code.querySelector("[aria-current]");
    if (!(first instanceof HTMLElement && current instanceof HTMLElement)) return;
    const { clientHeight } = viewport;
    const highest = current.offsetTop - Math.max(0.85 * clientHeight - current.offsetHeight, 0);
    viewport.scrollTop = Math.max(first.offsetTop - clientHeight / 4, highest);
  }
}
