// Starts a worker that has an opaque origin and no network access. The browser enforces both.
//
// The site may share its origin with an LMS. A worker loaded from an address takes its content
// security policy from the server's headers, which the site cannot set. A worker loaded from a
// data: URL inherits the policy of the document that creates it: here, a sandboxed frame.

const CONTENT_SECURITY_POLICY =
  "default-src 'none'; script-src data: 'unsafe-inline' 'unsafe-eval'; worker-src data:";

// The frame only passes the port on. It does not listen to the worker, so no message of the worker
// can make it navigate or run code.
const FRAME_DOCUMENT = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
<script>
  onmessage = ({ source, data: scriptUrl, ports: [workerPort, errorPort] }) => {
    if (source !== parent) return;
    onerror = () => (errorPort.postMessage(null), true);
    self.worker = new Worker(scriptUrl, { type: "module" });
    worker.onerror = (event) => (event.preventDefault(), onerror());
    worker.postMessage(null, [workerPort]);
  };
</script>`;

/**
 * @param {Promise<string>} script Source of a module worker. Its first message carries the other
 *   end of `port`.
 * @param {() => void} onError Called if `script` rejects, cannot start or throws.
 * @returns {{port: MessagePort, terminate: () => void}}
 */
export function startSandboxedWorker(script, onError) {
  const messages = new MessageChannel();
  const errors = new MessageChannel();
  errors.port1.onmessage = onError;

  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.srcdoc = FRAME_DOCUMENT;
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.body.append(frame);
  Promise.all([script, loaded]).then(([source]) => {
    const scriptUrl = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    frame.contentWindow?.postMessage(scriptUrl, "*", [messages.port2, errors.port2]);
  }, onError);

  return {
    port: messages.port1,
    terminate() {
      messages.port1.close();
      errors.port1.close();
      frame.remove();
    },
  };
}
