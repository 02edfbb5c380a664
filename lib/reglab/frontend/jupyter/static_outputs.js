// Saves a notebook with the current static output (PNG or HTML) of each reglab widget.
//
// An output holds the static output from when its cell ran. Replacing it in the notebook model
// would rebuild the widget under the user's pointer, so it is replaced during serialization.

const SAVE_TIMEOUT_MS = 5000; // the longest that a save waits for a busy kernel
const IDLE_DELAY_MS = 2000; // rendering a PNG blocks the kernel, so it waits for a pause
const WIDGET_VIEW_MIME_TYPE = "application/vnd.jupyter.widget-view+json";
// anywidget loads one copy of this module per widget, so shared state lives on the context.
const REGISTRY_KEY = Symbol.for("reglab.staticOutputs");

/**
 * @typedef {Record<string, any>} MimeBundle
 * @typedef {{cells: {outputs?: {data?: MimeBundle}[]}[]}} NotebookJson
 * @typedef {{model_id: string, data: MimeBundle}} StaticOutputReply
 *
 * @typedef {object} Registry
 * @property {Map<string, MimeBundle>} bundles The latest static output by widget model id.
 * @property {Set<() => Promise<void>>} pendingUpdates What the next save calls and waits for.
 *
 * @typedef {{
 *   save(): Promise<void>,
 *   isDisposed: boolean,
 *   model: {dirty: boolean, toJSON(): NotebookJson, cells?: unknown},
 *   [REGISTRY_KEY]?: Registry,
 * }} DocumentContext
 *
 * @typedef {object} WidgetModel
 * @property {{context?: DocumentContext}} [widget_manager]
 * @property {(eventName: string, listener: () => void) => void} on
 */

/**
 * Wrap the `save` and `toJSON` of one notebook. JupyterLab has no asynchronous pre-save hook.
 *
 * @param {DocumentContext} context
 * @returns {Registry}
 */
function installSaveHooks(context) {
  /** @type {Registry} */
  const registry = { bundles: new Map(), pendingUpdates: new Set() };
  const serializeNotebook = context.model.toJSON.bind(context.model);
  const saveNotebook = context.save.bind(context);

  context.model.toJSON = () => {
    const notebook = serializeNotebook();
    for (const cell of notebook.cells) {
      cell.outputs &&= cell.outputs.map((output) => {
        const bundle = registry.bundles.get(output.data?.[WIDGET_VIEW_MIME_TYPE]?.model_id);
        return bundle ? { ...output, data: { ...output.data, ...bundle } } : output;
      });
    }
    return notebook;
  };

  context.save = async () => {
    const updates = Promise.all([...registry.pendingUpdates].map((update) => update()));
    const timedOut = await Promise.race([
      updates.then(() => false),
      new Promise((resolve) => setTimeout(resolve, SAVE_TIMEOUT_MS, true)),
    ]);
    if (timedOut) registry.pendingUpdates.clear(); // the next save does not wait for them again
    await saveNotebook();
    if (!timedOut) return;
    // Complete this save once the kernel replies, unless that would also save later edits.
    updates.then(() => {
      if (!context.isDisposed && !context.model.dirty) context.save();
    });
  };
  return registry;
}

/**
 * Keep the static output of the widget in `element` current for saving.
 *
 * Call `invalidate` on each change. The static output is then requested at the next save, or after
 * `IDLE_DELAY_MS` with the pointer outside `element`, or at once by calling `update`.
 *
 * @param {WidgetModel} model
 * @param {HTMLElement} element
 * @param {() => Promise<StaticOutputReply>} requestStaticOutput
 * @returns {{invalidate(): void, update(): Promise<void>}}
 */
export function trackStaticOutput(model, element, requestStaticOutput) {
  const context = model.widget_manager?.context;
  // A console or another front end has no notebook to save.
  if (!context?.model.cells) return { invalidate() {}, async update() {} };
  context[REGISTRY_KEY] ??= installSaveHooks(context);
  const { bundles, pendingUpdates } = context[REGISTRY_KEY];

  let isConnected = true;
  let idleTimer = 0;
  /** @type {Promise<StaticOutputReply> | null} Null if there was a change after the request. */
  let currentRequest = null;

  async function update() {
    clearTimeout(idleTimer);
    while (isConnected) {
      currentRequest ??= requestStaticOutput();
      const request = currentRequest;
      const reply = await request;
      bundles.set(reply.model_id, reply.data);
      if (request === currentRequest) break;
    }
    pendingUpdates.delete(update);
  }

  function scheduleUpdate() {
    clearTimeout(idleTimer);
    const onIdle = () => (element.matches(":hover") ? scheduleUpdate() : update());
    idleTimer = setTimeout(onIdle, IDLE_DELAY_MS);
  }

  // Sent when the kernel restarts or dies, after which no request is answered.
  model.on("comm_live_update", () => {
    isConnected = false;
    pendingUpdates.delete(update);
  });

  return {
    update,
    invalidate() {
      if (!isConnected) return;
      currentRequest = null;
      pendingUpdates.add(update);
      context.model.dirty = true;
      scheduleUpdate();
    },
  };
}
