// Fails if a page uses what one of the oldest browsers lacks, unless fallbacks.js says how it gets by.
//
// Usage: node scripts/compatibility/check.js [FOLDER]

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { FALLBACKS } from "./fallbacks.js";
import { usedByMarkup } from "./markup.js";
import { usedByScripts } from "./scripts.js";
import { usedByStyles } from "./styles.js";
import { lacking } from "./support.js";

const [otherFolder] = process.argv.slice(2);
const folder = resolve(otherFolder ?? "src");
const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css|html)$/.test(name)).map((name) => resolve(folder, name));
const byScript = usedByScripts(files.filter((file) => file.endsWith(".js")));

const faults = [];
const unneeded = new Set(otherFolder ? [] : FALLBACKS.flatMap(({ features }) => features));

/** A listed property stands for its values too. */
const listedAs = (feature, file) =>
  FALLBACKS.filter(({ only = "" }) => file.endsWith(only))
    .flatMap(({ features }) => features)
    .find((listed) => feature === listed || feature.startsWith(`${listed}.`));

for (const file of files) {
  const text = readFileSync(file, "utf8");
  for (const { feature, at, prefix } of byScript.get(file) ?? (file.endsWith(".css") ? usedByStyles : usedByMarkup)(text)) {
    const browsers = lacking(feature, prefix);
    if (!browsers.length) continue;
    const listed = listedAs(feature, file);
    if (listed) unneeded.delete(listed);
    else faults.push(`${relative(".", file)}:${text.slice(0, at).split("\n").length}: ${feature} is not in ${browsers.join(", ")}.`);
  }
}
for (const feature of unneeded) faults.push(`${feature} needs no fallback any more.`);

if (faults.length) {
  console.error([...new Set(faults), "Use something older, or mend scripts/compatibility/fallbacks.js."].join("\n"));
  process.exitCode = 1;
}
