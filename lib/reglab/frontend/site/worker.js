// Starts Python in the sandbox, from the files that interpreter.js sends, and passes requests to
// host.py.

import { loadPyodide } from "pyodide/pyodide.mjs";
import { info } from "pyodide/pyodide-lock.json";
import "../bundles/tex_converter.js";

const STARTUP_MS = 60_000; // Pyodide reports no error if the browser rejects its WebAssembly

const deliveries = new Map(); // by file name, the function that takes the gzipped content

async function unpacked(file, headers) {
  const { body } = new Response(await new Promise((resolve) => deliveries.set(file, resolve)));
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers });
}

async function start() {
  const interpreter = unpacked("interpreter", { "Content-Type": "application/wasm" });
  const [glue, stdlib, ...archives] = ["glue", "stdlib", "libraries", "course"].map(async (name) =>
    (await unpacked(name)).arrayBuffer(),
  );
  // `sourceURL` keeps the megabyte of the data: URL out of stack traces.
  const source = `${new TextDecoder().decode(await glue)}\n//# sourceURL=pyodide.asm.mjs`;
  const glueUrl = `data:text/javascript,${encodeURIComponent(source)}`;
  const { default: createPyodideModule } = await import(glueUrl);
  // Pyodide fetches two files by their usual names.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm") ? interpreter : new Response(await stdlib);
  const loading = loadPyodide({
    createPyodideModule,
    indexURL: "https://pyodide.invalid/",
    lockFileContents: { info, packages: {} },
    env: { PYTHONOPTIMIZE: "2" }, // as the modules were compiled
  });
  const [, , ...contents] = await Promise.all([interpreter, stdlib, ...archives]);
  const late = new Promise((_, reject) => setTimeout(reject, STARTUP_MS, "no start"));
  const python = await Promise.race([loading, late]);
  for (const content of contents) python.unpackArchive(content, "zip", { extractDir: "/course" });
  python.registerJsModule("tex_converter", { convertTex });
  python.pyimport("sys").path.append("/course");
  const host = python.pyimport("reglab.hosts.site.browser.host").BrowserHost();
  return (request) => host.handle_message(request);
}

onmessage = ({ ports: [port] }) => {
  const started = start();
  started.then(
    () => port.postMessage({ state: "ready" }),
    (error) => port.postMessage({ state: "failed", error: String(error) }),
  );

  port.onmessage = ({ data: { file, content, id, request } }) => {
    if (file) return deliveries.get(file)(content);
    started.then((answer) => {
      try {
        port.postMessage({ id, reply: answer(request) });
      } catch (error) {
        port.postMessage({ id, error: String(error), fatal: error.name !== "PythonError" });
      }
    }, Boolean);
  };
};
