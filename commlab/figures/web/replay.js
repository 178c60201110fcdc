// The groups at any step of a history of merges. A group goes by the id of one of its nodes.

import { counted, shortened, whole } from "./text.js";

export class Replay {
  /** Shows its steps by changing `scene` in place. */
  constructor(history, scene) {
    Object.assign(this, { history, scene, length: history.kept.length });
    this.ids = new Int32Array(scene.group.length);
    this.sizes = new Int32Array(scene.group.length);
    scene.colours = Array.from(history.colour, (index) => history.palette[index]);
    scene.groupOf = (node) => {
      const size = this.sizes[this.ids[node]];
      return size > 1 ? `In a group of ${counted(size, "node")}` : "Still alone";
    };
  }

  goTo(step) {
    const { ids, sizes, scene } = this;
    const { kept, absorbed } = this.history;
    for (let node = 0; node < ids.length; node++) ids[node] = node;
    // Backwards, so that a group's final id is known before those that it absorbed ask for it.
    for (let merge = step - 2; merge >= 0; merge--) ids[absorbed[merge]] = ids[kept[merge]];
    scene.pair = step > 0 ? this.#join(kept[step - 1], absorbed[step - 1]) : null;
    sizes.fill(0);
    for (let node = 0; node < ids.length; node++) sizes[ids[node]]++;
    for (let node = 0; node < ids.length; node++) scene.group[node] = sizes[ids[node]] > 1 ? ids[node] : -1;
  }

  /** Makes one merge. Gives its two halves, the larger first, and the edges between them. */
  #join(kept, absorbed) {
    const { ids } = this;
    const { network, labelOrder, colours, noGroup } = this.scene;
    const [larger, smaller, edges] = [[], [], []];
    for (let rank = 0; rank < labelOrder.length; rank++) {
      const node = labelOrder[rank];
      if (ids[node] === kept) larger.push(node);
      else if (ids[node] === absorbed) smaller.push(node);
    }
    for (const node of smaller) {
      for (const edge of network.edgesAt(node))
        if (ids[network.otherEnd(edge, node)] === kept) edges.push(edge);
    }
    for (const node of smaller) ids[node] = kept;
    const halves = [
      { nodes: larger, colour: colours[kept] },
      { nodes: smaller, colour: smaller.length > 1 ? colours[absorbed] : noGroup },
    ];
    return { halves, edges };
  }

  /** "{1, 5}", or the best connected member of a larger group: "{34 + 8 more}". */
  nameOf(nodes) {
    const { names } = this.scene.network;
    const few = nodes.length <= 5 ? nodes.toSorted((a, b) => a - b).map((node) => names[node]) : [];
    if (few.length === 1 || (few.length && few.join("").length <= 18)) {
      return `{${few.map((name) => shortened(name)).join(", ")}}`;
    }
    return `{${shortened(names[nodes[0]])} + ${whole(nodes.length - 1)} more}`;
  }
}
