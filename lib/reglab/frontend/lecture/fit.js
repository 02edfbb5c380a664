// Makes a page as large as the screen allows. lecture.css does the rest.

const LARGEST = 1.7; // em
const SMALLEST = 1; // a text that is still too long scrolls

export function fitText(section, text) {
  const overflows = () =>
    section.scrollHeight > section.clientHeight || section.scrollWidth > section.clientWidth;
  function fit() {
    const scrolled = section.scrollTop;
    let size = LARGEST;
    do text.style.fontSize = `${size}em`;
    while (overflows() && (size -= 0.05) > SMALLEST - 0.01);
    section.scrollTop = scrolled;
  }
  new ResizeObserver(fit).observe(section, { box: "border-box" });
  new MutationObserver(fit).observe(text, { childList: true, subtree: true });
  for (const change of ["load", "toggle"]) text.addEventListener(change, fit, true);
}
