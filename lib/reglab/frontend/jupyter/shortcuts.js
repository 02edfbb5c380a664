// Separates the keys of a widget's controls from JupyterLab's keyboard shortcuts.

/**
 * Keep key presses in `element` from running cell commands, such as "D, D" or Ctrl+Backspace.
 * Application shortcuts, such as Ctrl+S, still run. So does Shift+Enter outside a text field.
 *
 * @param {HTMLElement} element
 */
export function blockCellShortcuts(element) {
  element.addEventListener("keydown", (event) => {
    const hasAccelerator = event.ctrlKey || event.metaKey;
    const isTextField = event.target instanceof Element && event.target.matches(":read-write");
    if (event.key === "Enter" && (event.shiftKey || hasAccelerator) && !isTextField) return;
    event.stopPropagation();
    if (!hasAccelerator) return;
    // Shortcuts are matched against the event's target, so outside the notebook node no cell
    // command matches. `data-lm-suppress-shortcuts` would disable the application's too.
    const outerElement = element.closest(".jp-MainAreaWidget") ?? document.body;
    if (!outerElement.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
}
