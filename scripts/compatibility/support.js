// What the oldest browsers can do, by MDN's compatibility data. A feature is its path there, such as api.Element.role.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Those of September 2022. docs/web.md states them. */
export const OLDEST = { safari: "16.0", safari_ios: "16.0", chrome: "105", chrome_android: "105", firefox: "105" };

/** The data does not say which features need a secure context. These are those that a page like ours might reach for. */
const NEED_HTTPS = [
  ...["clipboard", "locks", "mediaDevices", "serviceWorker", "share", "storage", "wakeLock"].map((name) => `api.Navigator.${name}`),
  ...["api.Crypto.randomUUID", "api.Crypto.subtle", "api.Notification", "api.caches"],
];

const entryOf = (feature) => feature.split(".").reduce((entry, step) => (entry && Object.hasOwn(entry, step) ? entry[step] : undefined), data);

export const isKnown = (feature) => Boolean(entryOf(feature)?.__compat);

export const featuresUnder = (feature) =>
  Object.keys(entryOf(feature) ?? {}).filter((name) => name !== "__compat").map((name) => `${feature}.${name}`);

/** The oldest browsers that lack a feature. `prefix` is one that it is also written with. */
export function lacking(feature, prefix = "") {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return [];
  const has = (browser) => [support[browser]].flat().some((span) => covers(span, OLDEST[browser], prefix));
  const browsers = Object.keys(OLDEST).filter((browser) => !has(browser)).map((browser) => `${browser} ${OLDEST[browser]}`);
  return NEED_HTTPS.includes(feature) ? [...browsers, "a phone, whose link is plain http"] : browsers;
}

function covers({ version_added: added, version_removed: removed, prefix, alternative_name: alias, flags }, version, written) {
  const isReached = (release) => typeof release === "string" && Number.parseFloat(release.replace("≤", "")) <= Number(version);
  return isReached(added) && !isReached(removed) && (!prefix || prefix === written) && !alias && !flags;
}
