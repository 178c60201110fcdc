// The merge player as a Streamlit component.

import { mount } from "./component.js";
import { Player } from "./player.js";

export default function (component) {
  const { content, widget, unmount } = mount(component, (memory) => new Player(memory));
  widget.onRest = (step) => component.setStateValue("rest", { cue: content.cue, step });
  widget.onKeep = (step) => component.setTriggerValue("keep", { cue: content.cue, step });
  return unmount;
}
