// The key to a scene's colours, shapes and rings.

import { html, swatch } from "./dom.js";
import { counted, shortened, whole } from "./text.js";

const FIRST_ENTRIES = 8;
const MORE_ENTRIES = 100;

/** Fills `element`. Pointing at a group calls `onPoint(group)`, or with null on leaving; a click, `onPick`. */
export function fillLegend(element, scene, { onPoint, onPick }, shown = FIRST_ENTRIES) {
  const { groupNames, groupSizes, colours, network } = scene;
  const entry = (group, name, colour, size) =>
    html(
      "button",
      {
        class: "entry",
        title: `${name}: ${counted(size, "node")}. Click to select them.`,
        onpointerenter: (event) => event.pointerType === "mouse" && onPoint(group),
        onpointerleave: () => onPoint(null),
        onclick: (event) => onPick(group, event.shiftKey),
      },
      swatch(colour),
      `${shortened(name)} (${whole(size)})`,
    );
  const note = (shape, text) => html("span", { class: "entry" }, swatch(scene.noGroup, shape), text);

  const listed = groupNames.length <= shown + 2 ? groupNames : groupNames.slice(0, shown);
  const parts = listed.map((name, group) => entry(group, name, colours[group], groupSizes[group]));
  if (listed.length < groupNames.length) {
    const onclick = () => {
      fillLegend(element, scene, { onPoint, onPick }, shown + MORE_ENTRIES);
      element.children[shown].focus();
    };
    parts.push(html("button", { class: "entry more", onclick }, `${whole(groupNames.length - shown)} more…`));
  }
  if (scene.unknown) parts.push(entry(-1, "Unknown", scene.noGroup, scene.unknown));
  if (network.side) parts.push(note("", network.sideNames[0]), note("square", network.sideNames[1]));
  if (scene.marked && scene.markedMeaning) parts.push(note("ringed", scene.markedMeaning));
  element.replaceChildren(...parts);
}
