// Marks each element that scrolls horizontally: `data-overflow` names the sides with hidden
// content, for the cue in site.css, and `tabindex` lets the keyboard scroll it.

const SCROLL_CONTAINERS = [
  ".highlight pre",
  ".table-wrapper",
  ".site-formula",
  ".output.text_html:not(:has(.site-figure, .site-card))",
  ".reglab-card :is(pre, table, math[display=block])",
].join();

/** @param {Element} element */
function markOverflow(element) {
  const { scrollLeft, scrollWidth, clientWidth } = element;
  const hiddenWidths = { left: scrollLeft, right: scrollWidth - clientWidth - scrollLeft };
  const sides = Object.entries(hiddenWidths).flatMap(([side, width]) => (width >= 1 ? side : []));
  if (sides.length) {
    element.setAttribute("data-overflow", sides.join(" "));
    element.setAttribute("tabindex", "0");
  } else {
    element.removeAttribute("data-overflow");
    element.removeAttribute("tabindex");
  }
}

/** @param {HTMLElement} article */
export function watchOverflow(article) {
  const resizeObserver = new ResizeObserver((entries) => {
    // The cue adds padding, which must not resize an element within this callback.
    requestAnimationFrame(() => {
      for (const { target } of entries) markOverflow(target);
    });
  });
  function observeContainers() {
    resizeObserver.disconnect();
    for (const element of article.querySelectorAll(SCROLL_CONTAINERS)) {
      resizeObserver.observe(element);
    }
  }
  observeContainers();
  document.fonts.addEventListener("loadingdone", observeContainers);
  const cardObserver = new MutationObserver(observeContainers);
  for (const card of article.querySelectorAll(".site-card > :last-child")) {
    cardObserver.observe(card, { childList: true, subtree: true });
  }
  article.addEventListener(
    "scroll",
    ({ target }) => {
      if (target instanceof Element && target.matches(SCROLL_CONTAINERS)) markOverflow(target);
    },
    { capture: true, passive: true },
  );
}
