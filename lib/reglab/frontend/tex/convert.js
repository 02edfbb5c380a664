// Converts TeX to MathML with Temml, and accepts macro definitions as Jupyter's MathJax does.
// `npm run bundle` builds bundles/tex_converter.js from this file, and that is what every host runs.

import temml from "temml";

/**
 * The parts of Temml's macro expander that a macro function uses here.
 * @typedef {{text: string}} Token
 * @typedef {object} Expander
 * @property {() => Token} future
 * @property {() => Token} popToken
 * @property {(token: Token) => void} pushToken
 * @property {() => void} consumeSpaces
 * @property {(delimiters?: string[]) => {tokens: Token[]}} consumeArg Tokens are in reverse order.
 * @property {(name: string) => boolean} isDefined
 * @property {{set(name: string, definition: unknown, global: boolean): void}} macros
 */

/**
 * Consume `[…]` and return its tokens, or undefined if no optional argument follows.
 * @param {Expander} expander
 */
function consumeOptionalArgument(expander) {
  expander.consumeSpaces();
  if (expander.future().text !== "[") return undefined;
  expander.popToken();
  return expander.consumeArg(["]"]).tokens;
}

/**
 * Consume `{\name}[count][default]{body}` and define the macro for all later formulas.
 * Temml's own `\newcommand` is local, refuses existing names such as `\R`, and has no default.
 * @param {Expander} expander
 * @param {boolean} overwrite
 */
function defineCommand(expander, overwrite) {
  if (expander.future().text === "*") expander.popToken();
  const name = expander.consumeArg().tokens.find(({ text }) => text.startsWith("\\"))?.text;
  const numArgs = Number(consumeOptionalArgument(expander)?.[0]?.text ?? 0);
  if (!name || Number.isNaN(numArgs)) throw new Error("Invalid macro definition");
  const defaultArgument = consumeOptionalArgument(expander);
  const definition = { tokens: expander.consumeArg().tokens, numArgs };

  /** @param {Expander} caller */
  function expandWithDefault(caller) {
    const tokens = consumeOptionalArgument(caller) ?? defaultArgument ?? [];
    for (const token of [{ text: "}" }, ...tokens, { text: "{" }]) caller.pushToken(token);
    return definition;
  }
  if (overwrite || !expander.isDefined(name)) {
    expander.macros.set(name, defaultArgument ? expandWithDefault : definition, true);
  }
  return "";
}

function rejectReference() {
  throw new Error("\\ref und \\eqref gibt es hier nicht; schreiben Sie die Nummer aus.");
}

/** @type {Record<string, unknown>} */
const JUPYTER_MACROS = {
  "\\newcommand": (/** @type {Expander} */ expander) => defineCommand(expander, true),
  "\\renewcommand": (/** @type {Expander} */ expander) => defineCommand(expander, true),
  "\\providecommand": (/** @type {Expander} */ expander) => defineCommand(expander, false),
  "\\def": "\\gdef",
  "\\let": { tokens: [{ text: "\\\\globallet" }], numArgs: 0 },
  "\\DeclareMathOperator": "\\@ifstar\\@declareWithLimits\\@declareOperator",
  "\\@declareOperator": "\\newcommand{#1}{\\operatorname{#2}}",
  "\\@declareWithLimits": "\\newcommand{#1}{\\operatorname*{#2}}",
  "\\require": "\\@firstoftwo{}{#1}",
  "\\mbox": "\\text{#1}",
  // Temml leaves references empty, for a script in the page to fill.
  "\\ref": rejectReference,
  "\\eqref": rejectReference,
};

/**
 * Return JSON of `{mathml, hasDefinitions}` or `{error}`.
 * @param {string} request JSON of `{tex, displayMode, preamble}`. `preamble` lists the earlier
 *   formulas that had definitions, each as `[tex, displayMode]`.
 */
function convertTex(request) {
  const { tex, displayMode, preamble } = JSON.parse(request);
  /** @type {Record<string, any>} */
  const macros = { ...JUPYTER_MACROS };
  /** @type {(tex: string, displayMode: boolean) => string} */
  const render = (tex, displayMode) => {
    // Temml lacks the environment eqnarray.
    const source = tex
      .replaceAll(/\\begin\{eqnarray\*?\}/g, "\\begin{darray}{rcl}")
      .replaceAll(/\\end\{eqnarray\*?\}/g, "\\end{darray}");
    const mathml = temml.renderToString(source, { displayMode, macros, throwOnError: true });
    delete macros["\\df@tag"]; // Temml stores a formula's \tag as a macro
    return mathml;
  };
  try {
    for (const [earlierTex, earlierMode] of preamble) render(earlierTex, earlierMode);
    const previous = { ...macros };
    const mathml = render(tex, displayMode);
    const hasDefinitions = Object.keys(macros).some((name) => macros[name] !== previous[name]);
    return JSON.stringify({ mathml, hasDefinitions });
  } catch (error) {
    return JSON.stringify({ error: /** @type {Error} */ (error).message });
  }
}

Object.assign(globalThis, { convertTex });
