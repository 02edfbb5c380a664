// Lets a host's stylesheet scale the stage to the room that the controls leave.

const SHAPE_TOLERANCE = 0.002;

/**
 * Keep the CSS property `--shape` of `figure` at the stage's height divided by its width.
 *
 * A title or footnote that wraps makes the stage taller. The tallest shape counts until the room
 * changes, so that the picture does not pulse while a slider moves.
 * @param {HTMLElement} figure A mounted figure.
 */
export function fitFigure(figure) {
  const stage = /** @type {HTMLElement} */ (figure.querySelector(".reglab-stage"));
  const picture = /** @type {HTMLElement} */ (stage.parentElement);
  let tallestShape = 0;
  let layoutClass = "";
  const observer = new ResizeObserver((entries) => {
    const currentClass = stage.firstElementChild?.className ?? "";
    const hasRoomChanged = entries.some(({ target }) => target === picture);
    if (hasRoomChanged || currentClass !== layoutClass) tallestShape = 0;
    layoutClass = currentClass;
    const { width, height } = stage.getBoundingClientRect();
    if (!(height / width > tallestShape + SHAPE_TOLERANCE)) return;
    tallestShape = height / width;
    requestAnimationFrame(() => figure.style.setProperty("--shape", String(tallestShape)));
  });
  observer.observe(stage);
  observer.observe(picture, { box: "border-box" });
}
