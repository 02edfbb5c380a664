// Shows a card's HTML and reports what the student does. card.py describes the markup.

const PATIENCE = 1500; // ms until the card says that Python is silent
const TYPING_DELAY = 400; // ms for which edits are gathered into one report
const CONTROLS = "button, input, select, textarea, summary, a[href]";
const TEXT_FIELDS = "textarea, select, input:not([type=radio], [type=checkbox], [type=hidden])";

/**
 * `ask(action, fields)` promises the card's next HTML. While it is late, or if it fails, the card
 * shows the text `silence`, or what that function returns. With the card's `key`, input that
 * Python has not yet received comes back at the next mount.
 * Returns `show(html)`, for a change that no action here has caused.
 */
export function mount(host, { html, ask, silence, key }) {
  const card = document.createElement("div");
  card.className = "reglab-card mathjax_ignore";
  card.innerHTML = `<form novalidate autocomplete="off"></form>
    <p class="reglab-note" role="status"></p><div class="reglab-spoken" role="status"></div>`;
  const [form, note, spoken] = card.children;
  host.replaceChildren(card);

  const all = (selector) => [...form.querySelectorAll(selector)];
  const fields = () => Object.fromEntries(new FormData(form));
  const announcements = () => all("[data-announce]").map((part) => part.textContent);
  const identity = (control) =>
    control.name
      ? `${control.name} ${control.matches(TEXT_FIELDS) ? "" : control.value}`
      : (control.dataset.action ?? control.dataset.name ?? control.textContent);
  const find = (id) => all(CONTROLS).find((control) => identity(control) === id);
  let latest = 0; // counts the actions, so that an overtaken reply is not shown
  let typing = null;

  function withDrafts(use) {
    try {
      if (key) use(sessionStorage, `reglab-draft-1 ${key}`);
    } catch {} // a browser may refuse storage, and then only this safety net is missing
  }

  function draw(html) {
    form.innerHTML = html;
    // What scrolls sideways must be in reach of the keyboard.
    for (const part of all("pre, table, math[display=block]")) part.tabIndex = 0;
  }

  function dropVerdicts(field) {
    const scope = field.closest("fieldset") ?? form;
    for (const verdict of scope.querySelectorAll(".reglab-verdict")) verdict.remove();
  }

  function show(html, sent = fields()) {
    const focused = form.contains(document.activeElement) ? document.activeElement : null;
    const typedSince = all(TEXT_FIELDS).filter((f) => f.name in sent && f.value !== sent[f.name]);
    const opened = all("details[open] > summary").map(identity);
    draw(html);
    for (const id of opened) find(id)?.parentElement.setAttribute("open", "");
    for (const old of typedSince) {
      const field = find(identity(old));
      if (!field) continue;
      field.value = old.value;
      dropVerdicts(field);
    }
    if (focused) refocus(focused);
  }

  function refocus(old) {
    const same = find(identity(old));
    const next =
      same && !same.disabled ? same : (all("[data-focus]")[0] ?? all("button").at(-1) ?? form);
    if (!next.matches(CONTROLS)) next.tabIndex = -1;
    next.focus({ preventScroll: next === same });
    if (next === same && old.selectionStart != null) {
      next.setSelectionRange(old.selectionStart, old.selectionEnd);
    }
  }

  async function report(action) {
    clearTimeout(typing);
    typing = null;
    const redraws = action !== "input";
    const turn = redraws ? ++latest : latest;
    const sent = fields();
    const complain = () => (note.textContent = silence.call?.() ?? silence);
    const late = setTimeout(complain, PATIENCE);
    try {
      const html = await ask(action, sent);
      note.textContent = "";
      withDrafts((drafts, id) => drafts.getItem(id) === JSON.stringify(sent) && drafts.removeItem(id));
      if (!redraws || turn !== latest) return;
      const before = announcements();
      show(html, sent);
      const fresh = announcements().filter((text) => !before.includes(text));
      spoken.textContent = fresh.join(" ");
    } catch {
      complain();
    } finally {
      clearTimeout(late);
    }
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-action]");
    if (button) report(button.dataset.action);
  });
  form.addEventListener("input", ({ target }) => {
    dropVerdicts(target);
    spoken.textContent = "";
    withDrafts((drafts, id) => drafts.setItem(id, JSON.stringify(fields())));
    if (target.dataset.action) report(target.dataset.action);
    else typing ??= setTimeout(report, TYPING_DELAY, "input");
  });
  form.addEventListener("change", () => typing && report("input")); // on leaving a field

  draw(html);
  withDrafts((drafts, id) => {
    const draft = JSON.parse(drafts.getItem(id)) ?? {};
    drafts.removeItem(id);
    for (const field of all(TEXT_FIELDS)) {
      if (!(field.name in draft) || field.value === draft[field.name]) continue;
      field.value = draft[field.name];
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    for (const option of all("input[type=radio]")) {
      const isAnswered = option.name in fields(); // a graded answer is not replaced by a draft
      if (!isAnswered && draft[option.name] === option.value) option.click();
    }
  });
  return { show };
}
