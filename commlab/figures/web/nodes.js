// Draws nodes: as outlined shapes while there are few, and pixel by pixel when there are thousands.

const MOST_SHAPES = 2000;
const SQUARE_HALF_SIDE = 0.886; // Gives a square the area of the circle.

export function colourOf(scene, node) {
  return scene.group[node] < 0 ? scene.noGroup : scene.colours[scene.group[node]];
}

export function traceNode(context, view, node, extra = 0) {
  const [x, y, r] = [view.x[node], view.y[node], view.r[node]];
  context.beginPath();
  if (view.scene.network.side?.[node]) {
    const half = r * SQUARE_HALF_SIDE + extra;
    context.roundRect(x - half, y - half, 2 * half, 2 * half, half * 0.18);
  } else {
    context.arc(x, y, r + extra, 0, 2 * Math.PI);
  }
}

/** Draws the nodes in their colours, the first on top, on a context that is still empty. */
export function drawNodes(context, view, nodes, theme) {
  const { scene } = view;
  const colour = (node) => colourOf(scene, node);
  if (nodes.length > MOST_SHAPES) {
    const dots = new Dots(context, view);
    dots.add(nodes, colour, 0, scene.opacity);
    const marked = scene.marked ? nodes.filter((node) => scene.marked[node]) : [];
    dots.add(marked, () => theme.ink, 1);
    dots.add(marked, colour, 0);
    return dots.show();
  }
  Object.assign(context, { strokeStyle: theme.ink, lineWidth: 1 });
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    if (view.r[node] > 2.5) fillNode(context, view, node, theme.paper, Math.min(view.r[node] / 7, 1.5));
    context.globalAlpha = scene.opacity?.[node] ?? 1;
    fillNode(context, view, node, colour(node), 0);
    context.globalAlpha = 0.22; // A faint rim, without which yellow is lost on white and wine on black.
    if (view.r[node] > 4) context.stroke();
    context.globalAlpha = 1;
  }
  if (scene.marked) drawRings(context, view, nodes.filter((node) => scene.marked[node]), theme.ink, 1.7);
}

/** Draws a patch of one colour behind each list of nodes, on a context that is still empty. */
export function drawHalos(context, view, halos, reach) {
  if (halos.some(({ nodes }) => nodes.length > MOST_SHAPES / 4)) {
    const dots = new Dots(context, view);
    for (const { nodes, colour } of halos) dots.add(nodes, () => colour, reach(nodes));
    return dots.show();
  }
  for (const { nodes, colour } of halos) {
    for (const node of nodes) fillNode(context, view, node, colour, reach(nodes));
  }
}

export function drawRings(context, view, nodes, colour, width) {
  context.strokeStyle = colour;
  for (const node of nodes) {
    context.lineWidth = Math.min(width * view.lineScale, 0.6 + view.r[node] / 3);
    traceNode(context, view, node, context.lineWidth / 2 + Math.min(view.r[node] / 6, 1.5));
    context.stroke();
  }
}

function fillNode(context, view, node, colour, extra) {
  context.fillStyle = colour;
  traceNode(context, view, node, extra);
  context.fill();
}

const channelsByColour = new Map();

/** A CSS colour's red, green and blue. */
export function channels(colour) {
  if (!channelsByColour.has(colour)) {
    const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    probe.fillStyle = colour;
    probe.fillRect(0, 0, 1, 1);
    channelsByColour.set(colour, probe.getImageData(0, 0, 1, 1).data);
  }
  return channelsByColour.get(colour);
}

/** Small shapes written straight into pixels, which is many times faster than a path for each. */
class Dots {
  static #image = null; // Shared, since allocating one takes longer than filling it.

  constructor(context, view) {
    const { width, height } = context.canvas;
    if (Dots.#image?.width === width && Dots.#image.height === height) Dots.#image.data.fill(0);
    else Dots.#image = context.createImageData(width, height);
    Object.assign(this, { context, view });
  }

  add(nodes, colour, extra, opacity = null) {
    const { x, y, r, scene } = this.view;
    const { side } = scene.network;
    const ratio = devicePixelRatio;
    for (let index = nodes.length - 1; index >= 0; index--) {
      const node = nodes[index];
      const isSquare = side !== null && side[node] === 1;
      const reach = (r[node] * (isSquare ? SQUARE_HALF_SIDE : 1) + extra) * ratio + 0.5;
      const alpha = opacity ? opacity[node] : 1;
      stampDot(Dots.#image, x[node] * ratio, y[node] * ratio, reach, isSquare, channels(colour(node)), alpha);
    }
  }

  show() {
    this.context.putImageData(Dots.#image, 0, 0);
  }
}

function stampDot({ data, width, height }, x, y, reach, isSquare, colour, opacity) {
  const firstColumn = Math.max(Math.round(x - reach), 0);
  const endColumn = Math.min(Math.round(x + reach), width);
  const endRow = Math.min(Math.round(y + reach), height);
  for (let row = Math.max(Math.round(y - reach), 0); row < endRow; row++) {
    const down = Math.abs(row + 0.5 - y);
    for (let column = firstColumn; column < endColumn; column++) {
      const across = Math.abs(column + 0.5 - x);
      const distance = isSquare ? Math.max(across, down) : Math.sqrt(across * across + down * down);
      if (distance >= reach) continue;
      const cover = Math.min(reach - distance, 1) * opacity;
      const at = 4 * (row * width + column);
      const alpha = cover + (data[at + 3] / 255) * (1 - cover);
      const share = cover / alpha;
      data[at] += (colour[0] - data[at]) * share;
      data[at + 1] += (colour[1] - data[at + 1]) * share;
      data[at + 2] += (colour[2] - data[at + 2]) * share;
      data[at + 3] = alpha * 255;
    }
  }
}
