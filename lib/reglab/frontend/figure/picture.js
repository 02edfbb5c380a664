// Shows the frames that Python draws and reports what the user does, in Jupyter and on the website.

import { frameStore, LOST_MS } from "./frames.js";
import { focusedRing, ringAt, watchHandles } from "./gestures.js";
import { guardSliders } from "./sliders.js";
import { setSlotContent } from "./slot_content.js";

export const NARROW = 650; // pixels; below this, the text of the wide picture would be under 11 pixels
const PATIENCE_MS = 700; // then an outdated picture says that it is waiting
const OWN_KEYS = /^(Arrow.*|Home|End|Enter| )$/;

// matplotlib sizes its SVG in points and leaves black unnamed. Its ids and rules stay in the shadow.
const BACKDROP = `<style>
  svg { display: block; width: 100%; height: 100%; fill: light-dark(#000, #fff) }
  text { font-family: var(--reglab-font) !important }
</style>`;

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// picture.d.ts describes `link`.
export function mountFigure(el, description, link) {
  el.classList.add("reglab-figure", "mathjax_ignore");
  Object.assign(el, { role: "group", ariaLabel: description.name });
  el.innerHTML = `<div class="reglab-picture"><div class="reglab-stage"></div>
    <div class="reglab-veil" role="status"></div></div>
    <div class="reglab-controls">${description.controls}</div>`;
  const [stage, veil] = el.firstChild.children;
  const inputs = [...el.querySelectorAll("[data-control]")];
  const store = frameStore(description, link);

  let position = description.start;
  let shown = {};
  let slots = [];
  let staged; // the HTML of the stage on show
  let [narrow, visible] = [false, false];
  let moved = 0; // the control that was moved last
  let turn = 0; // counts the moves of the controls
  const movedAt = []; // by control, the turn of its last move
  let queue = []; // requests that wait for those under way
  let underWay = [];
  let fetching = null;
  let patience = null;

  // A text that once wrapped keeps its room, so that the sliders do not hop under the hand.
  const ratchet = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      requestAnimationFrame(() => (target.style.minHeight = `${contentRect.height}px`));
    }
  });

  function setStage(html) {
    stage.innerHTML = staged = html;
    for (const backdrop of stage.querySelectorAll(".reglab-backdrop")) {
      const drawing = [...backdrop.childNodes];
      backdrop.attachShadow({ mode: "open" }).innerHTML = BACKDROP;
      backdrop.shadowRoot.append(...drawing);
    }
    slots = [...stage.querySelectorAll("[data-slot]")].map((node) => ({ node }));
    ratchet.disconnect();
    for (const text of stage.querySelectorAll("div[data-slot]")) ratchet.observe(text);
  }

  function paint(frame) {
    if (frame.stage && frame.stage !== staged) setStage(frame.stage);
    const ring = focusedRing(stage);
    frame.slots?.forEach((html, i) => {
      if (slots[i].html !== html) setSlotContent(slots[i].node, (slots[i].html = html));
    });
    if (ring !== focusedRing(stage)) (ringAt(stage, ring) ?? el.querySelector("button")).focus();
    shown = frame;
    stage.dataset.position = JSON.stringify(frame.position);
    say(frame.error ? `Fehler beim Zeichnen\n${frame.error}` : "");
    clearTimeout(patience);
    patience = null;
  }

  function say(text) {
    if (veil.textContent !== text) veil.textContent = text;
    veil.classList.toggle("reglab-waiting", Boolean(text) && text === link.silence);
  }

  function place(next) {
    position = next;
    fetching = null;
    showControls();
    link.moved(position);
  }

  function showControls() {
    for (const input of inputs) {
      const step = position[input.dataset.control];
      if (input.type === "checkbox") input.checked = Boolean(step);
      else if (Number(input.value) !== step) input.value = step;
      if (input.type !== "range") continue;
      const text = (input.texts ??= JSON.parse(input.dataset.texts))[step] ?? "";
      if (input.ariaValueText !== text) input.ariaValueText = input.nextSibling.textContent = text;
    }
  }

  // Requests go out in order. Of those with the same `merge`, only the latest waits.
  function report(make, merge) {
    queue = [...queue.filter((waiting) => !merge || waiting.merge !== merge), { make, merge, turn }];
    // An interrupt or a broken connection can swallow an answer.
    underWay = underWay.filter(({ sent }) => link.isReliable || performance.now() - sent < LOST_MS);
    sendNext();
  }

  const awaitFrame = () => (patience ??= setTimeout(() => say(link.silence), PATIENCE_MS));

  // Two moves of one drag may overlap. The second also acknowledges the server's last packet, for
  // which TCP would otherwise hold back the picture by 40 ms.
  async function sendNext() {
    awaitFrame();
    const { make, merge, turn: reportedAt } = queue[0] ?? {};
    const free = underWay.length < 2 && underWay.every((other) => merge && other.merge === merge);
    if (!make || !free) return;
    queue.shift();
    const mine = { sent: performance.now(), merge };
    underWay.push(mine);
    const request = make();
    const frame = await store.ask(request).catch(() => null);
    if (!underWay.includes(mine)) return;
    underWay = underWay.slice(underWay.indexOf(mine) + 1);
    if (!frame) return;
    // The reply sets only the controls that it has changed, and that have not moved meanwhile.
    const before = merge?.reached ?? request.positions[0];
    if (typeof merge === "object") merge.reached = frame.position;
    const next = frame.position.map((step, control) =>
      same(step, before[control]) || movedAt[control] > reportedAt ? position[control] : step,
    );
    if (!same(next, position)) place(next);
    // Until the position's own frame is here, this one is the nearest.
    if (same(frame.position, position) || !same(shown.position, position)) paint(frame);
    if (queue.length || underWay.length) sendNext();
    else follow();
  }

  function follow() {
    const frame = store.kept(position, narrow);
    // While the frame is missing, the outdated one shows in the current layout if that is cached.
    const placeholder = !frame && shown.narrow !== narrow && store.kept(shown.position, narrow);
    if (placeholder) paint(placeholder);
    const loading = !frame && link.loadFrame?.(position, narrow);
    if (loading) {
      awaitFrame();
      const [awaited, layout] = [position, narrow];
      return loading.then(() => position === awaited && narrow === layout && follow());
    }
    if (!frame) return report(() => ({ positions: [position], narrow }), "position");
    paint(frame);
    queue = queue.filter((waiting) => waiting.merge !== "position");
    const mine = (fetching = {}); // only the latest call goes on fetching
    const resting = () => fetching === mine && !stage.matches(".reglab-held");
    if (link.canPrefetch?.() === false) return;
    store.fetchAhead(position, narrow, moved, () => resting() && visible && !document.hidden);
  }

  function go(next, controls = next.keys()) {
    turn++;
    for (const control of controls) movedAt[control] = turn;
    place(next);
    follow();
  }

  el.addEventListener("input", ({ target }) => {
    moved = Number(target.dataset.control);
    go(position.with(moved, Number(target.type === "checkbox" ? target.checked : target.value)), [moved]);
  });
  el.addEventListener("click", ({ target }) => {
    const { reset, press } = target.dataset;
    if (reset !== undefined) go(description.start);
    if (!press) return;
    // A slider's button selects its next step, whose frame may be cached. Points need Python.
    const [control, size] = [Number(press), description.sizes[press]];
    if (size) go(position.with(control, (position[control] + 1) % size), [(moved = control)]);
    else report(() => ({ positions: [position], narrow, press: control }));
  });
  // JupyterLab would take these keys to move between cells.
  el.addEventListener("keydown", (event) => {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (plain && OWN_KEYS.test(event.key)) event.stopPropagation();
  });
  watchHandles(stage, () => shown, report);
  guardSliders(el);

  const sight = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    if (visible) follow();
  });
  const needsNarrow = () => link.isNarrow?.() ?? el.clientWidth < NARROW;
  let width = 0;
  const size = new ResizeObserver(() => {
    if (!el.clientWidth || (el.clientWidth === width && needsNarrow() === narrow)) return;
    width = el.clientWidth;
    narrow = needsNarrow();
    requestAnimationFrame(() => {
      for (const { node } of slots) node.style.minHeight = "";
      follow();
    });
  });

  paint(store.first);
  showControls();
  sight.observe(el);
  size.observe(el);

  return {
    setPosition(next) {
      if (same(next, position)) return;
      if (!width && el.clientWidth) narrow = needsNarrow(); // `size` has not reported yet
      go(next);
    },
    addFrames(reply, isNarrow) {
      store.add(reply, isNarrow);
      const isOutdated = shown.narrow !== narrow || !same(shown.position, position);
      if (isOutdated && store.kept(position, narrow)) follow();
    },
    // A pending request calls `follow` when it ends. Until then, the picture must stay veiled.
    refresh: () => visible && !underWay.length && follow(),
    unmount: () => [sight, size, ratchet].forEach((observer) => observer.disconnect()),
  };
}
