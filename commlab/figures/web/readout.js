// The numbers of the present step, and a sentence on what just merged.

import { html, swatch } from "./dom.js";
import { counted, fixed, signed, whole } from "./text.js";

function figure(name, title, help, value, exact = "") {
  const fraction = exact.includes("/") ? html("small", {}, exact) : "";
  return html(
    "div",
    { class: `figure ${name}`, title: help },
    html("span", {}, title),
    html("b", {}, value),
    fraction,
  );
}

function badge(kind, text, title) {
  return html("span", { class: `badge ${kind}`, title }, text);
}

function story(replay, step) {
  if (replay.length === 0) return ["No link joins two nodes, so nothing merges."];
  if (step === 0) return ["Every node starts alone. Press Play, or → for one merge."];
  const half = ({ nodes, colour }) => html("b", {}, swatch(colour), replay.nameOf(nodes));
  const [larger, smaller] = replay.scene.pair.halves.map(half);
  return [smaller, " joined ", larger];
}

function badges({ history, scene, length }, step) {
  const ties = history.ties?.[step - 1];
  const endsApart = step === length && scene.network.size - length > 1;
  return [
    ties > 1 && badge("tie", `tied with ${counted(ties - 1, "other")}`, history.tieRule),
    step === history.bestStep && badge("peak", "the peak", "No step has a higher Q."),
    endsApart && badge("", "no links left", "Only linked groups merge, so separate components stay apart."),
  ].filter(Boolean);
}

export class Readout {
  #figures = html("div", { class: "figures" });
  #story = html("p", { class: "story" });
  #badges = html("div", { class: "badges" });
  element = html("div", { class: "readout", role: "status" }, this.#figures, this.#story, this.#badges);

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
    this.#badges.replaceChildren(...badges(replay, step));
  }
}
