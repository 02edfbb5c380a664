// Connects a figure to its Jupyter widget.

import { initialize } from "./late_start.js";
import { blockCellShortcuts } from "./shortcuts.js";
import { trackStaticOutput } from "./static_outputs.js";
import { asking } from "./widgets.js";
import { mountFigure } from "../figure/picture.js";

const SETTLE_MS = 80; // Python hears of a position once the hand slows down

export default {
  initialize,
  render({ model, el }) {
    let settle;
    let currentPosition = model.get("description").start;
    const send = asking(model);
    const staticOutput = trackStaticOutput(model, el, () =>
      send({ static_output: true, position: currentPosition }),
    );
    const figure = mountFigure(el, model.get("description"), {
      silence:
        "Warte auf den Kernel …\nLäuft gerade keine Zelle, so wählen Sie Run → Run All Cells.",
      ask(request) {
        // The position changes only with the reply, which a save must wait for.
        if (request.gesture || "press" in request) staticOutput.invalidate();
        return send({ ...request, reglab_frame_request: true }); // for kernel_connection.py
      },
      moved(position) {
        currentPosition = position;
        staticOutput.invalidate();
        clearTimeout(settle);
        settle = setTimeout(() => {
          model.set("position", position);
          model.save_changes();
        }, SETTLE_MS);
      },
    });
    const follow = () => figure.setPosition(model.get("position"));
    model.on("change:position", follow);
    follow();
    blockCellShortcuts(el);
    const warning = el.appendChild(Object.assign(document.createElement("div"), { role: "alert" }));
    const showWarning = () => (warning.textContent = model.get("warning"));
    model.on("change:warning", showWarning);
    showWarning();
    return figure.unmount;
  },
};
