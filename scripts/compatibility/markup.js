// The features that a template uses. A template is not yet HTML, so its tags are found by their shape.

import { isKnown } from "./support.js";
import { usedByStyles } from "./styles.js";

const TAG = /<([a-z][\w-]*)((?:\{[{%].*?[%}]\}|"[^"]*"|[^>])*)>/gs;
const ATTRIBUTE = /([a-z][\w-]*)(?:="([^"]*)")?/g;
const CODE = /\{[{%].*?[%}]\}/gs;
const STYLE = /(?<=<style>).*?(?=<\/style>)/gs;

/** @returns {{ feature: string, at: number }[]} */
export function usedByMarkup(text) {
  const tags = [...text.matchAll(TAG)].flatMap(({ 1: tag, 2: attributes, index: at }) =>
    featuresOf(tag, attributes).filter(isKnown).map((feature) => ({ feature, at })));
  const styles = [...text.matchAll(STYLE)].flatMap(({ 0: styles, index }) =>
    usedByStyles(styles.replace(CODE, (code) => " ".repeat(code.length))).map((use) => ({ ...use, at: index + use.at })));
  return [...tags, ...styles];
}

function featuresOf(tag, attributes) {
  const element = `html.elements.${tag}`;
  // Of what the template works out, only quoted words can be attributes, as in {{ "inert" if shut }}.
  const written = attributes.replace(CODE, (code) => ` ${code.match(/^\{\{ ["']([a-z]+)["'] if/)?.[1] ?? ""} `);
  const features = [...written.matchAll(ATTRIBUTE)].flatMap(([, name, value]) => [
    `html.global_attributes.${name}`,
    `${element}.${name}`,
    `${element}.${name}.${value}`,
    `${element}.${name}_${value}`,
  ]);
  return [element, ...features];
}
