// The keys that turn pages. A presenter's remote sends them, whatever has the focus.

const WAYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 };
const TAKES_ARROWS = "textarea, input:not([type=radio], [type=checkbox], [type=range])";
const TAKES_ARROWS_AFTER_TAB = "select, [type=radio], [type=range], [data-handle] *";

export function watchRemote(turn) {
  let tabbed = true; // false from a click or touch until the next Tab
  addEventListener("pointerdown", () => (tabbed = false), true);

  function pressed(event) {
    const { key, target } = event;
    tabbed ||= key === "Tab" && !(event.altKey || event.ctrlKey || event.metaKey);
    if (key === "Escape") target.closest("section")?.focus();
    if (!(key in WAYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    const taken = target.matches(TAKES_ARROWS) || (tabbed && target.matches(TAKES_ARROWS_AFTER_TAB));
    if (taken && key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation();
    turn(WAYS[key]);
  }
  addEventListener("keydown", pressed, true);
}
