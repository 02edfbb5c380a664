// Connects a card to its Jupyter widget.

import { initialize } from "./late_start.js";
import { handleLinks } from "./links.js";
import { blockCellShortcuts } from "./shortcuts.js";
import { trackStaticOutput } from "./static_outputs.js";
import { asking } from "./widgets.js";
import { mount } from "../card/card.js";

export default {
  initialize,
  render({ model, el }) {
    const send = asking(model);
    const staticOutput = trackStaticOutput(model, el, () => {
      // A change event makes the card report typed text that it has not sent yet.
      el.querySelector("form").dispatchEvent(new Event("change"));
      return send({ static_output: true });
    });
    el.addEventListener("input", staticOutput.invalidate);
    async function ask(action, fields) {
      const reply = send({ action, fields });
      staticOutput.invalidate();
      const { html } = await reply;
      staticOutput.update();
      return html;
    }
    blockCellShortcuts(el);
    handleLinks(el, model.widget_manager?.rendermime);
    const silence =
      "Python antwortet nicht. Warten Sie, falls noch eine Zelle rechnet. " +
      "Sonst wählen Sie im Menü Run → Run All Cells.";
    mount(el, { html: model.get("html"), ask, silence, key: model.get("key") });
  },
};
