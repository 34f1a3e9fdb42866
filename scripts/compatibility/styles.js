// The features that a style sheet uses.

import { parse, walk } from "css-tree";
import { isKnown } from "./support.js";

const UNITS = {
  "css.types.length.viewport_percentage_units_dynamic": /^dv/,
  "css.types.length.viewport_percentage_units_large": /^lv/,
  "css.types.length.viewport_percentage_units_small": /^sv/,
  "css.types.length.container_query_length_units": /^cq/,
};
const KINDS_OF_FUNCTION = ["", "color.", "image.", "gradient.", "basic-shape.", "easing-function.", "transform-function."];

/** @returns {{ feature: string, at: number, prefix: string }[]} */
export function usedByStyles(text) {
  const uses = [];
  const sheet = parse(text, { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    const [at, prefix] = [node.loc?.start.offset ?? 0, isAlsoPrefixed(node, this.block) ? "-webkit-" : ""];
    for (const feature of featuresOf(node, this).filter(isKnown)) uses.push({ feature, at, prefix });
    // The data does not say which values a prefixed property takes.
    if (prefix || /^-\w/.test(node.property ?? "")) return this.skip;
  });
  return uses;
}

const isAlsoPrefixed = (node, block) =>
  node.type === "Declaration" && block?.children.some(({ property }) => property === `-webkit-${node.property}`);

function featuresOf(node, { rule, declaration, atrule }) {
  const ofProperty = (value) => (declaration ? [`css.properties.${declaration.property}.${value}`] : []);
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
    case "NestingSelector":
      return rule ? ["css.selectors.nesting"] : [];
    case "Raw": // The parser leaves a nested rule unread, unless it begins with an ampersand.
      return rule && node.value.includes("{") ? ["css.selectors.nesting"] : [];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name}`];
    case "FeatureRange":
      return [`css.at-rules.${atrule.name}.range_syntax`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return node.name.startsWith("-") ? [] : [`css.selectors.${node.name}`]; // A prefixed one is meant for one browser.
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return node.property.startsWith("-") ? [] : [`css.properties.${node.property}`];
    case "Identifier":
      return atrule?.name === "media" && node.name === "or" ? ["css.at-rules.media.or_syntax"] : ofProperty(node.name);
    case "Function":
      return [...KINDS_OF_FUNCTION.map((kind) => `css.types.${kind}${node.name}`), ...ofProperty(node.name), ...relativeColour(node)];
    case "Dimension":
      return [`css.types.length.${node.unit}`, ...Object.keys(UNITS).filter((feature) => UNITS[feature].test(node.unit))];
    default:
      return [];
  }
}

const relativeColour = ({ name, children }) => (children.first?.name === "from" ? [`css.types.color.${name}.relative_syntax`] : []);
