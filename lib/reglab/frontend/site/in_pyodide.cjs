// Runs a script in the browser's Python, and prints what its `main` returns for standard input.
// The arguments are the script, the standard library's zip, and directories to mount as /0, /1, …

const { readFileSync } = require("node:fs");
const { text } = require("node:stream/consumers");
const { loadPyodide } = require("pyodide");
require("../bundles/tex_converter.js");

const [script, stdLibURL, ...folders] = process.argv.slice(2);
const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1" };

loadPyodide({ stdLibURL, env, stdout: console.error })
  .then(async (python) => {
    folders.forEach((folder, i) => python.mountNodeFS(`/${i}`, folder));
    folders.forEach((_, i) => python.pyimport("sys").path.append(`/${i}`));
    python.registerJsModule("tex_converter", { convertTex });
    python.runPython(readFileSync(script, "utf-8"));
    console.log(python.globals.get("main")(await text(process.stdin)));
  })
  .catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
