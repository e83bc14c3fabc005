// Minifies the files in a JSON object, in place. guard.js must stay in old syntax.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const [folder, job] = process.argv.slice(2);
const esbuild = createRequire(import.meta.url)(`${folder}/lib/main.js`);
const files = JSON.parse(readFileSync(job, "utf8"));
for (const [name, text] of Object.entries(files)) {
  const options = {
    sourcefile: name,
    loader: name.split(".").pop(),
    minifyWhitespace: true,
    minifySyntax: true,
    minifyIdentifiers: name.endsWith(".js"),
  };
  files[name] = (
    await esbuild.transform(text, {
      ...options,
      target: name.endsWith("guard.js") ? "es5" : "esnext",
      charset: "utf8",
    })
  ).code;
}
writeFileSync(job, JSON.stringify(files));
