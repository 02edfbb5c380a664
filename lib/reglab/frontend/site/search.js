// The search page. search.py builds its Pagefind index, with one record for each section.

const MIN_PREFIX_LENGTH = 4;
const DEBOUNCE_MS = 300;
const LOAD_ERROR = "Die Suche ließ sich nicht laden. Laden Sie die Seite neu.";

/**
 * @typedef {object} Section
 * @property {string} content
 * @property {string} excerpt
 * @property {{title: string, code?: string}} meta
 * @property {{chapter: string[], href: string[]}} filters
 */

const form = /** @type {HTMLFormElement} */ (document.querySelector(".site-search"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const statusLine = /** @type {HTMLElement} */ (document.querySelector(".site-search-status"));
const list = /** @type {HTMLElement} */ (document.querySelector("ul.search"));

let latestRequestId = 0;
let debounceTimer = 0;
let hasFailedDownload = false;

// Pagefind only logs an index file that fails to load, and then searches without it. It makes all
// of this page's fetch calls.
const nativeFetch = window.fetch.bind(window);
window.fetch = async (...parameters) => {
  try {
    const response = await nativeFetch(...parameters);
    hasFailedDownload ||= !response.ok;
    return response;
  } catch (error) {
    hasFailedDownload = true;
    throw error;
  }
};

async function loadPagefind() {
  const basePath = new URL("pagefind/", location.href).href;
  const pagefind = await import(`${basePath}pagefind.js`);
  await pagefind.options({ basePath, noWorker: true, ranking: { pageLength: 0.3 } });
  return pagefind;
}
const pagefindPromise = loadPagefind();

/**
 * Fold case, punctuation and the spellings of umlauts and ß.
 * @param {string} text
 */
function normalizeText(text) {
  const letters = text.normalize("NFKD").replace(/[^\p{L}\p{N}\s]/gu, "");
  return letters
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/(?<=[aou])e/g, "");
}

/**
 * Pagefind truncates an unknown word until it matches, so "Quantencomputer" finds the variable q.
 * @param {Section} section
 * @param {string} query
 */
function containsQueryPrefixes({ content, meta }, query) {
  const text = normalizeText(`${content} ${meta.code ?? ""}`);
  const words = normalizeText(query).split(/\s+/);
  return words.every((word) => text.includes(word.slice(0, MIN_PREFIX_LENGTH)));
}

/** @param {Section} section */
function createResultItem({ meta, filters, excerpt }) {
  const link = document.createElement("a");
  link.href = filters.href[0];
  link.textContent = meta.title;
  const chapter = document.createElement("small");
  chapter.textContent = filters.chapter[0] === meta.title ? "" : filters.chapter[0];
  const preview = document.createElement("p");
  preview.innerHTML = excerpt; // Pagefind escapes the text and adds <mark>
  const item = document.createElement("li");
  item.append(link, " ", chapter, preview);
  return item;
}

async function showResults() {
  const requestId = ++latestRequestId;
  const query = input.value.trim();
  try {
    const pagefind = await pagefindPromise;
    /** @type {{data: () => Promise<Section>}[]} */
    const results = query ? (await pagefind.search(query)).results : [];
    const candidates = await Promise.all(results.map((result) => result.data()));
    const sections = candidates.filter((section) => containsQueryPrefixes(section, query));
    if (requestId !== latestRequestId) return;
    if (hasFailedDownload) throw new Error("A file of the search index failed to load.");
    list.replaceChildren(...sections.map(createResultItem));
    statusLine.textContent = query && `${sections.length || "Keine"} Treffer für „${query}“.`;
  } catch {
    statusLine.textContent = LOAD_ERROR;
  }
}

function submitQuery() {
  clearTimeout(debounceTimer);
  history.replaceState(history.state, "", `?${new URLSearchParams({ q: input.value })}`);
  showResults();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submitQuery();
});
input.addEventListener("input", () => {
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(submitQuery, DEBOUNCE_MS);
});

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.focus({ preventScroll: true });
showResults();
