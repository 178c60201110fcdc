// Places names where they cover no other name and, while there is room, no node.

import { channels } from "./dom.js";
import { colourOf } from "./nodes.js";
import { shortened } from "./text.js";

const CELL = 3; // Pixels.
const MOST_UNCROWDED_NODES = 250; // Among more, a name may cover a node if it must.
const MOST_AVOIDED_NODES = 3000;

/** Which parts of the picture are taken. */
class Occupancy {
  constructor(width, height) {
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  isFree(box) {
    const [left, top, right, bottom] = box.map((edge) => Math.floor(edge / CELL));
    if (left < 0 || top < 0 || right >= this.columns || bottom >= this.rows) return false;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++)
        if (this.cells[row * this.columns + column]) return false;
    }
    return true;
  }

  take(box) {
    const [left, top, right, bottom] = box.map((edge) => Math.max(Math.floor(edge / CELL), 0));
    for (let row = top; row <= Math.min(bottom, this.rows - 1); row++) {
      this.cells.fill(1, row * this.columns + left, row * this.columns + Math.min(right + 1, this.columns));
    }
  }
}

const labelFont = (theme, size) => `500 ${size}px ${theme.font}`;

/** Labels for as many of the nodes as have room, in their order. */
export function placeLabels(context, view, nodes, theme) {
  const { x, y, r } = view;
  const size = theme.fontSize * 0.88;
  const [byNames, byNodes] = [0, 1].map(() => new Occupancy(view.width, view.height));
  const isCrowded = nodes.length > MOST_UNCROWDED_NODES;
  const budget = isCrowded ? (view.width * view.height) / (150 * size * size) : Infinity;
  const candidates = nodes.slice(0, isCrowded ? 4 * budget : undefined);
  for (const node of nodes.length > MOST_AVOIDED_NODES ? [] : nodes) {
    const half = r[node] * 0.7;
    byNodes.take([x[node] - half, y[node] - half, x[node] + half, y[node] + half]);
  }
  context.font = labelFont(theme, size);
  const labels = [];
  for (const node of candidates) {
    if (labels.length >= budget) break;
    const text = shortened(view.scene.network.names[node]);
    const { width } = context.measureText(text);
    const insideSize = Math.min(r[node] * 1.2, (size * r[node] * 1.5) / width, size * 1.3);
    if (insideSize >= 8.5 && text.length <= 3) {
      labels.push({ node, text, x: x[node], y: y[node], size: Math.round(insideSize), isInside: true });
      continue;
    }
    const [across, down] = [r[node] + CELL + 1 + width / 2, r[node] + CELL + size / 2];
    const spots = [
      [across, 0],
      [-across, 0],
      [0, -down],
      [0, down],
    ].map(([dx, dy]) => [x[node] + dx, y[node] + dy]);
    const box = ([atX, atY], gap = 0) => [
      atX - width / 2 - gap,
      atY - size * 0.42 - gap / 2,
      atX + width / 2 + gap,
      atY + size * 0.42 + gap / 2,
    ];
    const open = spots.filter((each) => byNames.isFree(box(each)));
    const spot = open.find((each) => byNodes.isFree(box(each))) ?? (isCrowded && open[0]);
    if (!spot) continue;
    byNames.take(box(spot, isCrowded ? 12 : 3));
    labels.push({ node, text, x: spot[0], y: spot[1], size, isInside: false });
  }
  return labels;
}

export function drawLabels(context, scene, labels, theme) {
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  context.strokeStyle = theme.paper;
  let fontSize = 0;
  for (const { node, text, x, y, size, isInside } of labels) {
    if (size !== fontSize) context.font = labelFont(theme, (fontSize = size));
    if (!isInside) context.strokeText(text, x, y + 0.5);
    const isFaint = (scene.opacity?.[node] ?? 1) < 0.6;
    context.fillStyle = isInside && !isFaint ? inkOn(colourOf(scene, node)) : theme.ink;
    context.fillText(text, x, y + 0.5);
  }
}

function inkOn(colour) {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? "#15181d" : "#ffffff";
}
