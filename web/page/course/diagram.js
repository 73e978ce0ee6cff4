// Draws a diagram that a lesson has written in characters: its lines, arrows and boxes.

import { svg } from "#dom";

/** The size of a character. */
const [WIDTH, HEIGHT] = [9, 20];
const TRIANGLE = "/_\\";

/** @typedef {(right: number, down: number) => string} Near The character at that distance. */

/**
 * The strokes that a character stands for, from its middle. It is text if there are none.
 * @param {Near} near
 */
function strokes(near) {
  /** @param {number} right @param {number} down @param {string} among */
  const is = (right, down, among) => among.includes(near(right, down));
  const [x, y] = [WIDTH / 2, HEIGHT / 2];
  const isAlone = is(-1, 0, " ") && is(1, 0, " ");
  /** A line that meets the side of another reaches to its middle. */
  const [left, right] = [is(-1, 0, "|") ? WIDTH : x, is(1, 0, "|") ? WIDTH : x];
  const [up, down] = [is(0, -1, "-") ? HEIGHT : y, is(0, 1, "-") ? HEIGHT : y];
  switch (near(0, 0)) {
    case "-": {
      const isFlag = / --[a-z]/.test([-2, -1, 0, 1, 2].map((it) => near(it, 0)).join(""));
      const isJoined = is(-1, 0, "-+<") || is(1, 0, "-+>");
      return isJoined && !isFlag ? `m${-left} 0h${left + right}` : "";
    }
    case "|":
      return `m0 ${-up}v${up + down}`;
    case "+": {
      const goesUp = is(0, -1, "|+^_");
      const goesDown = is(0, 1, "|+v") || (!goesUp && is(0, 1, "-"));
      const ways = [is(-1, 0, "-<") && `h${-x}h${x}`, is(1, 0, "->") && `h${x}h${-x}`];
      return [...ways, goesUp && `v${-y}v${y}`, goesDown && `v${down}`].filter(Boolean).join("");
    }
    case ">":
      return is(-1, 0, "-") ? `m${-x} 0h${x + right}m-7-4l7 4-7 4` : "";
    case "<":
      return is(1, 0, "-") ? `m${x} 0h${-x - left}m7-4l-7 4 7 4` : "";
    case "v":
      return isAlone && is(0, -1, "|+") ? `m0 ${-y}v${HEIGHT - 2}m-4-7l4 7 4-7` : "";
    case "^":
      return isAlone && is(0, 1, "|+") ? `m0 ${y}v${2 - HEIGHT}m-4 7l4-7 4 7` : "";
    case "/":
      return is(1, 0, "_") ? "m0 0" : isAlone ? `m${-x} ${y}l${WIDTH} ${-HEIGHT}` : "";
    case "\\":
      return is(-1, 0, "_") ? "m0 0" : isAlone ? `m${-x} ${-y}l${WIDTH} ${HEIGHT}` : "";
    case "_":
      return near(-1, 0) + "_" + near(1, 0) === TRIANGLE ? `m0 ${y}v-15h-8l8-14 8 14h-8` : "";
    default:
      return "";
  }
}

/**
 * The size of the box whose top left corner this is, if it is one.
 * @param {Near} near
 */
function box(near) {
  let [right, down] = [1, 1];
  while (near(right, 0) === "-") right++;
  while (near(0, down) === "|") down++;
  const corners = [near(0, 0), near(right, 0), near(0, down), near(right, down)].join("");
  const isClosed = near(1, down) === "-" && near(right, 1) === "|";
  return corners === "++++" && isClosed ? { width: right * WIDTH, height: down * HEIGHT } : null;
}

/** @param {string} text */
export function drawDiagram(text) {
  const rows = text
    .trimEnd()
    .split("\n")
    .map((line) => Array.from(line));
  /** @type {SVGElement[]} */
  const boxes = [];
  let lines = "";
  const words = rows.flatMap((row, down) => {
    const y = (down + 0.5) * HEIGHT;
    const left = row.map((character, right) => {
      /** @type {Near} */
      const near = (across, below) => rows[down + below]?.[right + across] ?? " ";
      const [x, drawn, size] = [(right + 0.5) * WIDTH, strokes(near), box(near)];
      if (size) boxes.push(svg("rect", { x, y, ...size }));
      if (drawn) lines += `M${x} ${y}${drawn}`;
      return drawn ? " " : character;
    });
    return Array.from(left.join("").matchAll(/\S+( \S+)*/g), ({ 0: run, index }) =>
      svg("text", { x: index * WIDTH, y: y + 5, textLength: run.length * WIDTH }, run),
    );
  });
  const [width, height] = [
    Math.max(...rows.map((row) => row.length + 1)) * WIDTH,
    rows.length * HEIGHT,
  ];
  const label = `A diagram of: ${words.map((word) => word.textContent).join(", ")}`;
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label };
  const style = `max-width: ${width / 16}rem; min-width: ${(width * 0.7) / 16}rem`;
  return svg("svg", { ...attributes, style }, boxes, svg("path", { d: lines }), words);
}
