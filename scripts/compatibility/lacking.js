// Prints, as JSON, every class, method and property that one of the oldest browsers lacks, for a test to take away.
//
// Usage: node scripts/compatibility/lacking.js BROWSER

import { featuresUnder, lacking, OLDEST } from "./support.js";

const [browser] = process.argv.slice(2);
const classes = [...featuresUnder("api"), ...featuresUnder("javascript.builtins")];
const lacked = classes.flatMap((name) => [name, ...featuresUnder(name)]).filter((feature) => lacking(feature).includes(`${browser} ${OLDEST[browser]}`));
console.log(JSON.stringify(lacked.map((feature) => feature.replace(/^(api|javascript\.builtins)\./, "").split("."))));
