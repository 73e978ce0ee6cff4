// Draws a grid as SVG. A square shows its piece and move preview, or else its text mark.

/** @import { Cell, Direction, Grid, MovePreview, Piece, Square } from "#protocol" */
import { tintName } from "#scene/colours";
import { h, svg } from "#ui/dom";

/** The side of a square, in SVG units. */
const SIDE = 40;
/** In a grid with more squares, a mark is too small to read and is drawn as a block. */
const MAX_LABELLED_SQUARES = 1200;

/** @type {Record<Direction, number>} */
const ROTATION = { up: 0, right: 90, down: 180, left: 270 };

/**
 * @param {string} d
 * @param {string} className
 * @param {Direction | null} [direction]
 */
const path = (d, className, direction) =>
  svg("path", { d, class: className, transform: direction && `rotate(${ROTATION[direction]})` });
/**
 * @param {string | number} text
 * @param {string} className
 */
const label = (text, className, x = 0, y = 0) => svg("text", { class: className, x, y }, text);

const TILE = "M-19-19h38v38h-38z";
const POINTER = "M0-20l6 6h-12z";
const SHIELD = "M-10-11h20v10c0 7-5 11-10 13-5-2-10-6-10-13z";
const GOBLIN = "M-13-4l-4-11 9 5q8-5 16 0l9-5-4 11q4 19-13 19t-13-19z";

/** @param {Piece} piece */
function drawPiece(piece) {
  switch (piece.is) {
    case "hero":
      return [
        path(POINTER, "hero", piece.value),
        path(SHIELD, "hero"),
        path("M-1.5-8h3v5h5v3h-5v8h-3v-8h-5v-3h5z", "crest"),
      ];
    case "foe":
      return [
        path(GOBLIN, "foe"),
        path("M-8-5l6 2v2h-5zM8-5l-6 2v2h5z", "crest"),
        label(piece.value, "hits own", 0, 7),
      ];
    case "wall":
      return [
        path(TILE, "wall"),
        path("M-19-6h38M-19 7h38M0-19v13M-9-6v13M10-6v13M0 7v12", "mortar"),
      ];
  }
}

/** @param {number} hits */
function drawHitsLeft(hits) {
  return [svg("circle", { class: "tag", cx: 12, cy: 12, r: 7 }), label(hits, "hits", 12, 12)];
}

/** @param {MovePreview} preview */
function drawPreview(preview) {
  switch (preview.is) {
    case "step":
      return [path("M-6 3l6-6 6 6", "step", preview.value)];
    case "stand":
      return [path(POINTER, "ghost", preview.value), path(SHIELD, "ghost")];
    case "blocks":
      return [path("M-17-17h34v34h-34zM-17 17l34-34", "blocks")];
    case "struck":
      return [path(TILE, "struck"), path("M-5-5l10 10M5-5l-10 10M0-7v14M-7 0h14", "spark")];
    case "wounded": {
      const [hits, push] = preview.value;
      const arrow = push && path("M-6-14l6-6 6 6", "step", push);
      return [path(TILE, "struck"), arrow, ...drawHitsLeft(hits)];
    }
    case "dies":
      return [path(TILE, "struck"), path("M-13-13l26 26M13-13l-26 26", "dies")];
    case "lands":
      return [path(GOBLIN, "ghost foe"), ...drawHitsLeft(preview.value)];
  }
}

/** @param {Square} square */
function drawSquare({ at: [row, column], mark: [mark, tint], piece, preview }) {
  let content;
  if (piece) content = drawPiece(piece);
  else if (!preview)
    content = [path(TILE, `block ${tintName(tint)}`), label(mark, `mark ${tintName(tint)}`)];
  const transform = `translate(${(column + 0.5) * SIDE} ${(row + 0.5) * SIDE})`;
  return svg(
    "g",
    { transform, "data-piece": piece?.is, "data-preview": preview?.is },
    content,
    preview && !(piece && preview.is === "step") && drawPreview(preview),
  );
}

/** Draws all squares of one colour as a single path. @param {Square[]} squares */
function drawBlocks(squares) {
  const byTint = Map.groupBy(squares, ({ mark }) => tintName(mark[1]));
  /** @param {Square} square */
  const block = ({ at }) => `M${at[1] * SIDE} ${at[0] * SIDE}h${SIDE}v${SIDE}h-${SIDE}z`;
  return Array.from(byTint, ([tint, group]) => path(group.map(block).join(""), `solid ${tint}`));
}

/** @param {Cell} size */
function drawGridLines([rows, columns]) {
  const across = Array.from({ length: rows + 1 }, (_, row) => `M0 ${row * SIDE}H${columns * SIDE}`);
  const down = Array.from(
    { length: columns + 1 },
    (_, column) => `M${column * SIDE} 0V${rows * SIDE}`,
  );
  return path([...across, ...down].join(""), "grid-lines");
}

/** Describes the grid in words, for screen readers. @param {Grid} grid */
function describe({ size: [rows, columns], squares }) {
  const descriptions = squares.slice(0, 150).map(({ at, mark, piece, preview }) => {
    const detail =
      piece?.is === "hero" ? `facing ${piece.value}` : piece?.is === "foe" && piece.value;
    const what = piece ? [piece.is, detail] : [mark[0]];
    return [...what, preview?.is, `at ${at[0] + 1},${at[1] + 1}`].filter(Boolean).join(" ");
  });
  return `A board of ${rows} rows and ${columns} columns. ${descriptions.join("; ")}`;
}

/** @param {Grid} grid */
export function drawGrid(grid) {
  const { size, squares } = grid;
  const [rows, columns] = size;
  const isLabelled = rows * columns <= MAX_LABELLED_SQUARES;
  return svg(
    "svg",
    { viewBox: `0 0 ${columns * SIDE} ${rows * SIDE}`, role: "img", "aria-label": describe(grid) },
    isLabelled ? [drawGridLines(size), ...squares.map(drawSquare)] : drawBlocks(squares),
  );
}

/**
 * Sets the aspect ratio and the maximum width of `field` to suit `grid`.
 * @param {HTMLElement} field
 * @param {Grid} grid
 */
export function fitToGrid(field, { size: [rows, columns] }) {
  field.style.setProperty("--ratio", String(columns / rows));
  field.style.setProperty("--columns", String(columns));
  return field;
}

/** Draws a grid inside text, such as the help. @param {Grid} grid */
export function smallGrid(grid) {
  return fitToGrid(h("div", { class: "playfield board small" }, drawGrid(grid)), grid);
}
