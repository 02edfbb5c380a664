// A page that is opened from an LMS in a new tab or by a copied link has no SCORM session. A query
// parameter tells it so; otherwise it would store answers where the browser's next user sees them.

export const DETACHED_PARAMETER = "lms";

/** @param {string} href */
function addParameter(href) {
  const url = new URL(href);
  url.searchParams.set(DETACHED_PARAMETER, "");
  return url.href;
}

/** Add the parameter to this page's URL, and to each link within the course when it is activated. */
export function markLmsLinks() {
  const directory = new URL(".", location.href).href;
  history.replaceState(history.state, "", addParameter(location.href));

  /** @param {Event} event */
  function markLink({ target }) {
    const link = target instanceof Element ? target.closest("a[href]:not([download])") : null;
    if (link instanceof HTMLAnchorElement && link.href.startsWith(directory)) {
      link.href = addParameter(link.href);
    }
  }

  for (const type of ["click", "auxclick", "contextmenu", "dragstart"]) {
    addEventListener(type, markLink, { capture: true });
  }
}
