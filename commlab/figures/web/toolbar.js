// The buttons over a picture, and the card that explains how to use it.

import { html, icon, iconButton } from "./dom.js";
import { searchBox } from "./search.js";

const HELP = [
  ["Move", "Drag, or Shift + arrow keys"],
  ["Zoom", "Ctrl + scroll, pinch, or + and −"],
  ["Whole network", "0"],
  ["Select", "Click a node or a legend entry"],
  ["Select more", "Shift + click, or Shift + drag round them"],
  ["Go through nodes", "J and K, then Enter to select"],
  ["Clear", "Click the background, or Esc"],
];

export function buildToolbar(viewer) {
  const search = searchBox(
    () => viewer.panes[0].scene,
    (nodes, adding) => viewer.find(nodes, adding),
  );
  const lasso = iconButton("lasso", "Lasso: drag round nodes to select them", () => {
    lasso.setAttribute("aria-pressed", viewer.element.classList.toggle("lassoing"));
  });
  lasso.classList.add("lasso");
  lasso.setAttribute("aria-pressed", false);
  const help = html(
    "details",
    { class: "help" },
    html("summary", { class: "tool", title: "Mouse and keys", "aria-label": "Mouse and keys" }, icon("help")),
    html(
      "dl",
      { class: "card" },
      ...HELP.flatMap(([aim, way]) => [html("dt", {}, aim), html("dd", {}, way)]),
    ),
  );
  help.addEventListener("focusout", () => (help.open = false));
  const element = html(
    "div",
    { class: "toolbar" },
    search.element,
    lasso,
    iconButton("plus", "Zoom in", () => viewer.move({ factor: 1.6 })),
    iconButton("minus", "Zoom out", () => viewer.move({ factor: 1 / 1.6 })),
    iconButton("fit", "Show the whole network", () => viewer.goHome()),
    help,
  );
  return { element, searchInput: search.input };
}
