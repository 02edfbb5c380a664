// Reports what mouse, finger, pen and keyboard do to a handle. Python decides what that means.

const SLACK = 4; // pixels that a tap may slip
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function onPage(svg, x, y) {
  const place = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  return [place.x, place.y];
}

// `shown()` gives the frame on show. `report(make, merge)` queues a request; `merge` says that a
// later one of the same drag makes it pointless, and has `reached` once the drag was answered.
export function watchHandles(el, shown, report) {
  let held = null;
  let lastDrag = null;
  const request = ({ position, narrow }, gesture) => ({ positions: [position], narrow, gesture });
  // Gestures that wait for Python add up, so each applies to the frame that the one before it brought.
  const getLatest = (frame) => (shown().narrow === frame.narrow ? shown() : frame);
  const getBase = (drag) => (drag.base ??= drag.repeated ? getBase(drag.repeated) : getLatest(drag.frame));

  el.addEventListener("pointerdown", (event) => {
    const group = event.target.closest("[data-handle]");
    if (!group || event.button || held) return;
    const svg = group.closest(".reglab-handles");
    const { clientX: x, clientY: y, pointerId, target } = event;
    const handle = Number(group.dataset.handle);
    const drags = group.matches(".reglab-drag");
    held = { svg, x, y, pointerId, target, handle, drags, from: onPage(svg, x, y), frame: shown() };
    // A second attempt at an unanswered drag replaces the first.
    if (lastDrag?.target === target && !lastDrag.reached) held.repeated = lastDrag;
    el.setPointerCapture(pointerId); // the handle itself is replaced with each frame
  });

  el.addEventListener("pointermove", (event) => {
    if (event.pointerId !== held?.pointerId) return;
    const [across, down] = [Math.abs(event.clientX - held.x), Math.abs(event.clientY - held.y)];
    held.moved ||= Math.max(across, down) > SLACK;
    if (!held.moved || !held.drags) return;
    el.classList.add("reglab-held");
    const drag = (lastDrag = held);
    const { handle, from, svg } = drag;
    const to = onPage(svg, event.clientX, event.clientY);
    report(() => request(getBase(drag), { handle, from, to }), drag);
  });

  function release(event) {
    if (event.pointerId !== held?.pointerId) return;
    const drag = held;
    const { frame, handle, from, moved } = drag;
    if (event.type === "pointerup" && !moved) {
      report(() => request(getLatest(frame), { handle, from, to: from, tap: true }));
    }
    // The browser took the gesture for scrolling, so what it has moved so far goes back.
    if (event.type === "pointercancel" && moved) report(() => request(getBase(drag)), drag);
    el.classList.remove("reglab-held");
    held = null;
  }
  el.addEventListener("pointerup", release);
  el.addEventListener("pointercancel", release);

  // Under a finger on a point or line the page holds still. Not all browsers heed touch-action
  // on a part of an SVG.
  const hold = (event) => event.target.closest(".reglab-drag:not(.reglab-area)") && event.preventDefault();
  el.addEventListener("touchstart", hold, { passive: false });

  el.addEventListener("keydown", (event) => {
    const tap = event.key === "Delete" || event.key === "Backspace";
    const way = tap ? [0, 0] : ARROWS[event.key];
    if (!way || !event.target.closest("[data-handle]")) return;
    event.preventDefault();
    event.stopPropagation();
    const ring = focusedRing(el);
    const stride = event.shiftKey ? 250 : 50;
    report(() => {
      const circle = ringAt(el, ring);
      if (!circle) return request(shown());
      const from = [circle.cx.baseVal.value, circle.cy.baseVal.value];
      const to = from.map((place, axis) => place + stride * way[axis]);
      const handle = Number(circle.parentNode.dataset.handle);
      return request(shown(), { handle, from, to, tap });
    });
  });
}

const rings = (el) => [...el.querySelectorAll(".reglab-handles [tabindex]")];
export const focusedRing = (el) => rings(el).indexOf(document.activeElement);
// Where the focus goes when points have been removed, and with it the keys that were typed ahead.
export const ringAt = (el, ring) => rings(el)[ring] ?? rings(el).at(-1);
