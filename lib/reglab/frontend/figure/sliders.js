// Keeps a page scroll that starts on a slider from changing the slider's value.
//
// Browsers move the thumb on the first contact, before the direction of the swipe is known. So the
// `input` events of a touch are deferred until it proves to be a horizontal drag or a tap.

const DRAG_THRESHOLD_PX = 8;

/**
 * @typedef {object} SliderTouch
 * @property {HTMLInputElement} slider
 * @property {PointerEvent} start
 * @property {"pending" | "drag" | "scroll"} phase
 * @property {string} initialValue
 * @property {string} deferredValue
 */

/** @param {HTMLElement} container An ancestor of the sliders. */
export function guardSliders(container) {
  /** @type {SliderTouch | null} */
  let touch = null;

  /**
   * @param {HTMLInputElement} slider
   * @param {string} value
   */
  function applyValue(slider, value) {
    if (slider.value === value) return;
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  container.addEventListener("pointerdown", (start) => {
    const slider = start.target;
    touch = null;
    if (start.pointerType !== "touch") return;
    if (!(slider instanceof HTMLInputElement && slider.type === "range")) return;
    const { value } = slider;
    touch = { slider, start, phase: "pending", initialValue: value, deferredValue: value };
  });

  container.addEventListener(
    "input",
    (event) => {
      if (event.target !== touch?.slider || touch.phase === "drag") return;
      event.stopPropagation();
      touch.deferredValue = touch.slider.value;
      touch.slider.value = touch.initialValue;
    },
    { capture: true },
  );

  container.addEventListener("pointermove", (event) => {
    if (touch?.phase !== "pending" || event.pointerId !== touch.start.pointerId) return;
    const deltaX = Math.abs(event.clientX - touch.start.clientX);
    const deltaY = Math.abs(event.clientY - touch.start.clientY);
    if (Math.max(deltaX, deltaY) < DRAG_THRESHOLD_PX) return;
    touch.phase = deltaX > deltaY ? "drag" : "scroll";
  });

  // The browser has taken the touch for scrolling or zooming.
  container.addEventListener("pointercancel", () => {
    if (!touch) return;
    applyValue(touch.slider, touch.initialValue);
    touch.phase = "scroll";
  });

  // Touch events, unlike pointer events, continue until the finger lifts.
  for (const type of ["touchend", "touchcancel"]) {
    container.addEventListener(type, () => {
      const ended = touch;
      touch = null;
      if (type === "touchend" && ended?.phase === "pending") {
        applyValue(ended.slider, ended.deferredValue);
      }
    });
  }
}
