// The features that scripts use. TypeScript says what each name belongs to, so a Map's size is told from another's.

import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { featuresUnder, isKnown, lacking } from "./support.js";

const OPTIONS = { allowJs: true, checkJs: true, noEmit: true, types: [], lib: ["lib.esnext.d.ts", "lib.dom.d.ts"] };

const REGULAR_EXPRESSIONS = {
  "javascript.regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "javascript.regular_expressions.modifier": /\(\?[ims-]+:/,
  "javascript.builtins.RegExp.unicodeSets": /\/[a-z]*v[a-z]*$/,
};
const SYNTAX = {
  [SyntaxKind.ClassStaticBlockDeclaration]: "javascript.classes.static.initialization_blocks",
  [SyntaxKind.ImportAttributes]: "javascript.statements.import.import_attributes",
};

/** TypeScript's types that MDN knows by another name. */
const OWNERS = { IteratorObject: "Iterator", ReadonlyArray: "Array", ReadonlySet: "Set", ReadonlyMap: "Map" };

const OF_A_PAGE = /^api\.(Node|Element|HTMLElement|Document|Window|Navigator)\./;

/** Every class's members, by name. */
const members = new Map();
for (const owner of [...featuresUnder("api"), ...featuresUnder("javascript.builtins")]) {
  for (const feature of featuresUnder(owner)) {
    const name = feature.split(".").at(-1).replace(/_static$/, "");
    members.set(name, [...(members.get(name) ?? []), feature]);
  }
}

/** @returns {Map<string, { feature: string, at: number }[]>} By file. `at` is a place in its text. */
export function usedByScripts(files) {
  const api = new API();
  try {
    const program = api.createProgram(files, OPTIONS);
    const { checker } = program.getProject();
    return new Map(files.map((file) => [file, usesIn(program.getSourceFile(file), checker)]));
  } finally {
    api.close();
  }
}

function usesIn(source, checker) {
  const uses = [];
  (function visit(node) {
    for (const feature of featuresOf(node, checker)) uses.push({ feature, at: node.getStart(source) });
    node.forEachChild(visit);
  })(source);
  return uses;
}

function featuresOf(node, checker) {
  const { kind, parent, text } = node;
  if (kind in SYNTAX) return [SYNTAX[kind]];
  if (kind === SyntaxKind.VariableDeclarationList && /^(await )?using /.test(node.getText())) return ["javascript.statements.using"];
  if (kind === SyntaxKind.RegularExpressionLiteral || parent?.expression?.text === "RegExp") {
    return Object.keys(REGULAR_EXPRESSIONS).filter((feature) => REGULAR_EXPRESSIONS[feature].test(node.getText()));
  }
  if (kind === SyntaxKind.StringLiteral) return isListenedFor(node) ? eventFeatures(text) : [];
  if (kind !== SyntaxKind.Identifier) return [];
  if (parent.kind === SyntaxKind.PropertyAccessExpression && parent.name === node) {
    return memberFeatures(text, parent.expression, checker, { isCalled: parent.parent.arguments && parent.parent.expression === parent });
  }
  if (parent.kind === SyntaxKind.BindingElement && parent.parent.kind === SyntaxKind.ObjectBindingPattern) {
    return (parent.propertyName ?? parent.name) === node ? memberFeatures(text, parent.parent, checker, {}) : [];
  }
  return parent.name === node ? [] : globalFeatures(node, checker);
}

const isListenedFor = (node) => node.parent.arguments?.[0] === node && /^on$|addEventListener$/.test(node.parent.expression.getText());

/** The first that MDN has, of an event on each of the things that pages listen to. */
const eventFeatures = (name) =>
  ["Element", "HTMLElement", "Document", "Window"].map((owner) => `api.${owner}.${name}_event`).filter(isKnown).slice(0, 1);

const isBuiltIn = (symbol) => Boolean(symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path)));

function globalFeatures(node, checker) {
  const features = ["api", "api.Window", "javascript.builtins"].map((owner) => `${owner}.${node.text}`).filter(isKnown);
  return features.some((feature) => lacking(feature).length) && isBuiltIn(checker.getSymbolAtLocation(node)) ? features : [];
}

function memberFeatures(name, object, checker, { isCalled }) {
  const named = members.get(name) ?? [];
  if (!named.some((feature) => lacking(feature).length)) return [];
  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(object)));
  const member = checker.getPropertyOfType(type, name);
  if (member && !isBuiltIn(member)) return [];
  if (!member && checker.getIndexInfosOfType(type).length) return []; // Such as a dataset, whose names are ours.
  const owners = member ? [member.getParent()?.name, type.getSymbol()?.name, object.text] : [];
  const classes = owners.filter(Boolean).map((owner) => OWNERS[owner] ?? owner.replace(/Constructor$/, ""));
  const own = named.filter((feature) => classes.includes(feature.split(".").at(-2)));
  return own.length ? own.slice(0, 1) : likeliest(named, isCalled);
}

/** Where the type says nothing, a name is taken for a page's own, or for one of the language's methods. */
function likeliest(features, isCalled) {
  const usual = features.filter((feature) => OF_A_PAGE.test(feature) || (isCalled && feature.startsWith("javascript.")));
  return usual.every((feature) => lacking(feature).length) ? usual.slice(0, 1) : [];
}
