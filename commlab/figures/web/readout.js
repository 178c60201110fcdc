// The numbers of the present step, and a sentence on what just merged.

import { html, swatch } from "./dom.js";
import { counted, fixed, signed, whole } from "./text.js";

function figure(name, title, help, value, exact = "") {
  const fraction = exact.includes("/") ? html("small", {}, exact) : "";
  return html("div", { class: `figure ${name}`, title: help }, html("span", {}, title), html("b", {}, value), fraction);
}

function badge(kind, text, title) {
  return html("span", { class: `badge ${kind}`, title }, text);
}

function story(replay, step) {
  const { history, scene, length } = replay;
  const parts = [];
  if (step === 0) {
    parts.push(length ? "Every node starts alone. Press Play, or → for one merge." : "No link joins two nodes, so nothing merges.");
  } else {
    const [larger, smaller] = scene.pair.halves.map(({ nodes, colour }) =>
      html("b", {}, swatch(colour), replay.nameOf(nodes)),
    );
    parts.push(smaller, " joined ", larger);
  }
  const ties = history.ties?.[step - 1];
  if (ties > 1) parts.push(" ", badge("tie", `tied with ${counted(ties - 1, "other")}`, history.tieRule));
  if (step === history.bestStep) parts.push(" ", badge("peak", "the peak", "No step has a higher Q."));
  if (step === length && length > 0 && scene.network.size - length > 1) {
    parts.push(" ", badge("", "no linked groups left", "Only linked groups merge, so separate components stay apart."));
  }
  return parts;
}

export class Readout {
  #figures = html("div", { class: "figures" });
  #story = html("p", { class: "story" });
  element = html("div", { class: "readout", role: "status" }, this.#figures, this.#story);

  show(replay, step) {
    const { quality, gain, fractions, scoreTitle, scoreHelp } = replay.history;
    const change = step ? signed(gain[step - 1]) : "–";
    this.#figures.classList.toggle("decimal", !fractions);
    this.#figures.replaceChildren(
      figure("quality", scoreTitle, scoreHelp, fixed(quality[step]), fractions?.quality[step]),
      figure("gain", "ΔQ", "How much this step's merge changed Q.", change, fractions?.gain[step - 1]),
      figure("groups", "Groups", "Each merge leaves one fewer.", whole(replay.scene.network.size - step)),
    );
    this.#story.replaceChildren(...story(replay, step));
  }
}
