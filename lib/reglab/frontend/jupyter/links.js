// Opens a widget's links as JupyterLab opens those of a Markdown cell.

/**
 * The part of JupyterLab's `IRenderMimeRegistry` that is used here.
 *
 * @typedef {object} RenderMime
 * @property {{path: string, isLocal(url: string): boolean,
 *   resolveUrl(url: string): Promise<string>} | null} resolver
 * @property {{handleLink(node: HTMLElement, path: string, id: string): void} | null} linkHandler
 */

/**
 * Open relative links in `element` inside JupyterLab, and all others in a new browser tab.
 * The link handler only opens a file. Unlike the command linker, it needs no trusted notebook.
 *
 * @param {HTMLElement} element
 * @param {RenderMime | undefined} rendermime Undefined in other front ends.
 */
export function handleLinks(element, rendermime) {
  element.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement)) return;
    link.target = "_blank";
    const { resolver, linkHandler } = rendermime ?? {};
    const [url] = (link.getAttribute("href") ?? "").split("#");
    if (!resolver || !linkHandler || (url && !resolver.isLocal(url))) return;
    event.preventDefault();
    const path = url ? decodeURIComponent(await resolver.resolveUrl(url)) : resolver.path;
    // `handleLink` adds a click listener, which on `link` itself would miss this click.
    const proxyElement = document.createElement("span");
    linkHandler.handleLink(proxyElement, path, decodeURIComponent(link.hash));
    proxyElement.click();
  });
}
