// Writes the generated types and the bundles. With --check, fails if the committed ones differ.
// Standard input is the output of protocol_schema.py.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";

const STATIC = "../src/askcard/card/static";
const BANNER = "/* Made by `make js`. Do not edit. */";

function emit(path, contents) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, contents);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== contents) {
    console.error(`${path} is stale: run \`make js\` and commit the result.`);
    process.exitCode = 1;
  }
}

// Every card carries a copy, so the script is laid out tightly. Its names and statements stay.
const TIGHT = [
  "--indent-style=tab",
  "--line-width=180",
  "--semicolons=as-needed",
  "--arrow-parentheses=as-needed",
  "--bracket-spacing=false",
  "--trailing-commas=none",
  "--javascript-formatter-expand=never",
];
const STRAY_COMMENTS = /^ *(\/\/.*|\/\*\*.*\*\/)\n|\/\* @__PURE__ \*\/ /gm;

const tighten = (code) =>
  execFileSync("npx", ["biome", "format", "--stdin-file-path=src/bundle.js", ...TIGHT], {
    input: code.replace(STRAY_COMMENTS, ""),
    encoding: "utf8",
  });

// esbuild leaves the spaces in a custom property's value.
const squeeze = (css) => css.replace(/(?<=[,:(]) | (?=\))/g, "");

async function bundle(entry, name, options) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    charset: "utf8",
    banner: { js: BANNER, css: BANNER },
    ...options,
  });
  const code = outputFiles[0].text;
  emit(`${STATIC}/${name}`, name.endsWith(".js") ? tighten(code) : squeeze(code));
}

const schema = JSON.parse(await text(process.stdin));
emit(
  "src/protocol.ts",
  await compile(schema, "Protocol", { bannerComment: BANNER, additionalProperties: false }),
);
for (const name of ["card", "footer"]) {
  await bundle(`src/${name}.ts`, `${name}.js`, { format: "esm", target: "es2022" });
  await bundle(`styles/${name}.css`, `${name}.css`, { minify: true });
}
