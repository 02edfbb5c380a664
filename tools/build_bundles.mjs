// Builds the bundles for Jupyter, the lecture view and the TeX converter into the directory given.
// They are committed, because Jupyter and `reglab demo` run without Node.js.

import { readFileSync } from "node:fs";
import { build } from "esbuild";
import temml from "temml";

const FRONTEND = "lib/reglab/frontend";
const commonOptions = { outdir: process.argv[2], bundle: true, minify: true };

// anywidget loads exactly one ES module per widget.
await build({
  ...commonOptions,
  entryPoints: {
    card_widget: `${FRONTEND}/jupyter/card_widget.js`,
    figure_widget: `${FRONTEND}/jupyter/figure_widget.js`,
    upload_widget: `${FRONTEND}/jupyter/uploading.js`,
    lecture: `${FRONTEND}/lecture/lecture.js`,
  },
  format: "esm",
  banner: { js: "/* Built by `npm run bundle`. */" },
});

const licence = readFileSync("node_modules/temml/LICENSE", "utf-8").replaceAll("\r\n", "\n");
const notice = `/* Built by \`npm run bundle\`. Contains Temml ${temml.version}:\n\n${licence}*/`;

// QuickJS evaluates the converter as a classic script.
await build({
  ...commonOptions,
  entryPoints: {
    tex_converter: `${FRONTEND}/tex/convert.js`,
    temml: `${FRONTEND}/tex/temml.css`,
  },
  format: "iife",
  loader: { ".woff2": "dataurl" },
  banner: { js: notice, css: notice },
});
