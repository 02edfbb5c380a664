import { initialize } from "./late_start.js";
import { blockCellShortcuts } from "./shortcuts.js";
import { asking } from "./widgets.js";

const PIECE = 2 ** 20; // Jupyter's server closes the connection on a message of over 10 MB
// A lost connection reports nothing, so only the browser can tell the student.
const SILENT =
  "Python antwortet nicht. Warten Sie, falls noch eine Zelle rechnet. Sonst wählen Sie Run → Run " +
  "All Cells und laden die Datei erneut hoch, oder nennen Sie in reglab.open_table ihren Pfad.";
const RESTARTED =
  "Der Kernel wurde neu gestartet und kennt keine hochgeladene Datei mehr. " +
  "Wählen Sie Run → Run All Cells, dann ist der Knopf wieder bereit.";

function render({ model, el }) {
  el.classList.add("reglab-card", "mathjax_ignore");
  el.innerHTML = `<form><input type="file" hidden><button type="button">Datei hochladen …</button
    ><button type="button">Zurück zu Auto MPG</button></form><p role="status"></p>`;
  const [form, status] = el.children;
  const [input, choose, discard] = form.children;
  const ask = asking(model);
  blockCellShortcuts(el);
  const show = (text) => (status.textContent = text);
  show(model.get("status"));
  model.on("comm_live_update", () => {
    form.hidden = true;
    show(RESTARTED);
  });

  // The first piece is empty, so that the kernel knows of the file even if the rest gets lost.
  async function send(file) {
    input.value = ""; // so that the same file, corrected, can be chosen again
    for (let start = 0, end = 0, more = true; more; start = end, end += PIECE) {
      const late = setTimeout(show, end ? 10_000 : 2000, SILENT);
      const piece = await file.slice(start, end).arrayBuffer();
      const reply = await ask({ name: file.name, size: file.size, start }, [piece]);
      clearTimeout(late);
      show(reply.status);
      more = reply.more;
    }
  }
  choose.onclick = () => input.click();
  const hand = (file) => file && send(file).catch(() => show(SILENT));
  discard.onclick = () => hand(new File([], "")); // a file without a name is none
  input.onchange = () => hand(input.files[0]);
}

export default { initialize, render };
