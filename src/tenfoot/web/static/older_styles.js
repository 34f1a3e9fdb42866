// Rewrites the page's styles in words that an older Chrome or Firefox knows. Safari 16 needs none of it.

/** @typedef {{ has: boolean, containers: boolean, dynamicUnits: boolean }} Lacks */

/** What `:has` is asked of, any `:not(` between them, and its selectors, which may nest brackets two deep. */
const HAS = /([:\w.#-]*?)(:not\()?:has\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g;
const OUTER_COMMA = /,(?![^(]*\))/;

/** @type {{ attribute: string, subject: string, sought: string }[]} An attribute stands in for each `:has`. */
const marks = [];

/** @param {Lacks} lacks */
export async function restyle(lacks) {
  const originals = [...document.styleSheets];
  const texts = await Promise.all(originals.map(async ({ href }) => (await fetch(href ?? "")).text()));
  document.adoptedStyleSheets = texts.map((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rewritten(text, lacks));
    return sheet;
  });
  for (const original of originals) original.disabled = true;
  if (lacks.has) keepMarked();
}

/** @type {(styles: string, lacks: Lacks) => string} */
function rewritten(styles, { has, containers, dynamicUnits }) {
  let text = styles;
  if (dynamicUnits) text = text.replace(/(\d)dvh\b/g, "$1vh");
  // The container called screen fills the window. Rules for other containers are left out, as for a narrow one.
  if (containers) text = text.replace(/(\d)cqh\b/g, "$1vh").replaceAll("@container screen", "@media");
  return has ? text.replace(HAS, withMark) : text;
}

/** @type {(whole: string, subject: string, not: string | undefined, selectors: string) => string} */
function withMark(_, subject, not, selectors) {
  const attribute = `data-has-${marks.length}`;
  const sought = selectors.split(OUTER_COMMA).map((selector) => `:scope ${selector}`).join();
  marks.push({ attribute, subject: subject || "*", sought });
  // The second half matches nothing. It makes the rule weigh as much in the cascade as it did.
  const weight = `:not(*):is(${selectors.replace(/(^|,)\s*>/g, "$1")})`;
  return `${subject}${not ?? ""}:is(:where([${attribute}]), ${weight})`;
}

function keepMarked() {
  const changes = new MutationObserver(mark);
  function mark() {
    for (const { attribute, subject, sought } of marks) {
      for (const element of document.querySelectorAll(`${subject}, [${attribute}]`)) {
        element.toggleAttribute(attribute, element.querySelector(sought) !== null);
      }
    }
    changes.takeRecords(); // Marking is no change to answer.
  }
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "hidden", "disabled"] });
  document.addEventListener("change", mark);
  mark();
}
