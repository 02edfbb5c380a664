// Keeps the frames that Python has drawn, and fetches those along each control while the hand rests.

const MOST_LETTERS = 32e6; // for all figures of the page together
const MOST_AHEAD = 160; // frames fetched around one position
const AT_ONCE = 12; // positions offered in one request; Python draws as many as it has time for
const REST_MS = 150;
export const LOST_MS = 3000; // then a request may be lost, and no longer holds up the others

// In Jupyter every figure loads this module anew, so what they share lives on the page.
const page = (globalThis[Symbol.for("reglab")] ??= {
  frames: new Map(), // the least recently shown first
  letters: 0,
  turn: Promise.resolve(), // one request ahead at a time, so that a cell waits for one at most
  figures: 0,
});

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function forget(key) {
  page.letters -= page.frames.get(key)?.letters ?? 0;
  page.frames.delete(key);
}

function keep(key, frame) {
  forget(key);
  page.frames.set(key, frame);
  page.letters += frame.letters;
  while (page.letters > MOST_LETTERS) forget(page.frames.keys().next().value);
}

// The positions that one control can reach from here: the nearest first, the last moved favoured.
function around(position, sizes, moved) {
  const found = sizes.flatMap((size, control) =>
    Array.from({ length: size }, (_, step) => ({
      position: position.with(control, step),
      distance: Math.abs(step - position[control]) * (control === moved ? 1 : 3),
    })),
  );
  const others = found.filter((near) => near.distance).sort((a, b) => a.distance - b.distance);
  return others.slice(0, MOST_AHEAD).map((near) => near.position);
}

export function frameStore(description, link) {
  const id = page.figures++;
  const stages = {};
  const keyOf = (position, narrow) => JSON.stringify([id, narrow, position]);

  function take({ frames, stage }, narrow) {
    stages[narrow] ??= stage;
    for (const frame of frames) {
      frame.letters = [frame.stage ?? "", ...(frame.slots ?? [])].reduce((n, s) => n + s.length, 99);
      frame.stage ??= stages[narrow];
      frame.narrow = narrow;
      keep(keyOf(frame.position, narrow), frame);
    }
    return frames[0];
  }

  const ask = async (request) =>
    take(await link.ask({ ...request, staged: Boolean(stages[request.narrow]) }), request.narrow);

  return {
    ask,
    add: take,
    first: take(structuredClone(description.first), false),

    kept(position, narrow) {
      const frame = page.frames.get(keyOf(position, narrow));
      if (frame) keep(keyOf(position, narrow), frame);
      return frame;
    },

    async fetchAhead(centre, narrow, moved, wanted) {
      await sleep(REST_MS);
      let open = wanted() ? around(centre, description.sizes, moved) : [];
      while ((open = open.filter((position) => !page.frames.has(keyOf(position, narrow)))).length) {
        const request = { positions: open.slice(0, AT_ONCE), narrow };
        const next = () => wanted() && Promise.race([ask(request), sleep(LOST_MS)]);
        page.turn = page.turn.then(next).catch(() => false);
        if (!(await page.turn)) return;
        open.shift(); // so that the loop ends even if frames are too large to be kept
      }
    },
  };
}
