// Writes the generated types and the bundles. With --check, fails if the committed ones differ.
// Standard input is the output of protocol_schema.py.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";
import parts from "./parts.json" with { type: "json" };

const STATIC = "../src/askcard/card/static";
const BANNER = "/* Made by `make js`. Do not edit. */";

function emit(path, contents) {
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== contents) {
    console.error(`${path} is stale: run \`make js\` and commit the result.`);
    process.exitCode = 1;
  }
}

/** Returns the source files that went into it. */
async function bundle(entry, name, plugins = []) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "esm",
    charset: "utf8",
    banner: { js: BANNER, css: BANNER },
    plugins,
    // A part carries its styles as text.
    loader: name.endsWith(".js") ? { ".css": "text" } : {},
  });
  emit(`${STATIC}/${name}`, outputFiles[0].text);
  return Object.keys(metafile.inputs);
}

// A part takes Preact and the helpers from the shell; src/parts.ts fills in its address.
const shareShell = {
  name: "share-shell",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/shell$|^preact\/jsx-runtime$/ }, () => ({
      path: "askcard:shell",
      external: true,
    })),
};

const schema = JSON.parse(await text(process.stdin));
emit(
  "src/protocol.ts",
  await compile(schema, "Protocol", { bannerComment: BANNER, additionalProperties: false }),
);
emit(`${STATIC}/preact-license.txt`, readFileSync("node_modules/preact/LICENSE", "utf8"));
for (const name of ["card", "change", "footer"]) await bundle(`styles/${name}.css`, `${name}.css`);
await bundle("./src/change", "change.js");
await bundle("./src/explorer", "explorer.js");
await bundle("./src/footer", "footer.js");
await bundle("./src/allowance", "allowance.js");
await bundle("styles/settings.css", "settings.css");
await bundle("./src/settings", "settings.js");
await bundle("./src/loader", "loader.js");
const shell = await bundle("./src/shell", "shell.js");
for (const name of parts) {
  const inputs = await bundle(`./src/${name}`, `${name}.js`, [shareShell]);
  const twice = inputs.filter((input) => shell.includes(input));
  if (twice.length) throw new Error(`${name} must import these through src/shell.ts: ${twice}`);
}
