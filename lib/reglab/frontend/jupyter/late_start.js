// Keeps a widget connected to the kernel if the browser was too busy to load it in time.
//
// anywidget 0.11 allows two seconds for loading a widget's module. After that it still renders the
// widget, but rejects every message from the kernel. Run All on a slow computer takes that long.

/**
 * @typedef {object} WidgetModel The ipywidgets model behind anywidget's proxy.
 * @property {(message: object) => Promise<void>} _handle_comm_msg
 * @property {{on_msg(handler: Function): void, send(data: object, callbacks: object): void}} [comm]
 *
 * @typedef {object} ModelProxy
 * @property {(name: string) => string} get
 * @property {{get_model?(id: string): Promise<WidgetModel>}} [widget_manager]
 */

const EMPTY_MESSAGE = { content: { data: {} } };

/**
 * Bypass anywidget's message handler if it rejects messages, and request the state that was missed.
 *
 * @param {ModelProxy} modelProxy
 */
async function reconnectAfterTimeout(modelProxy) {
  const model = await modelProxy.widget_manager?.get_model?.(modelProxy.get("comm_id"));
  try {
    await model?._handle_comm_msg(EMPTY_MESSAGE);
  } catch {
    const basePrototype = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model?.comm?.on_msg(basePrototype._handle_comm_msg.bind(model));
    model?.comm?.send({ method: "request_state" }, {});
  }
}

/**
 * The `initialize` hook of each widget.
 *
 * @param {{model: ModelProxy}} context
 */
export function initialize({ model }) {
  // Not awaited, since anywidget handles no message until this hook has returned.
  reconnectAfterTimeout(model);
}
