// What the pages use although one of the oldest browsers lacks it, and what happens there instead.
// With `only`, a feature may be used in that file alone, since that is where it is guarded.

export const FALLBACKS = [
  {
    instead: "fallbacks.js supplies them.",
    features: ["api.Element.ariaBusy", "api.Element.ariaExpanded", "api.Element.ariaPressed", "api.Element.role"],
  },
  {
    instead: "older_styles.js rewrites them. In a saved report, which has no script, the map's layers are always shown.",
    features: [
      "css.selectors.has",
      "css.at-rules.container",
      "css.properties.container",
      "css.properties.container-type",
      "css.types.length.container_query_length_units",
      "css.types.length.viewport_percentage_units_dynamic",
    ],
  },
  {
    instead: "Safari never loads this file.",
    only: "older_styles.js",
    features: ["api.CSSStyleSheet.replaceSync", "api.Document.adoptedStyleSheets"],
  },
  {
    instead: "A message stands within the open dialog.",
    only: "messages.js",
    features: ["api.HTMLElement.popover", "api.HTMLElement.showPopover"],
  },
  {
    instead: "The phone does not buzz at a question.",
    only: "screen.js",
    features: ["api.Navigator.userActivation", "api.UserActivation.hasBeenActive", "api.Navigator.vibrate"],
  },
  {
    instead: "The screen sleeps when its own settings say.",
    only: "awake.js",
    features: ["api.Navigator.wakeLock", "api.WakeLock.request", "api.WakeLockSentinel"],
  },
  {
    instead: "An iPhone leaves a ruleset's unsaved text without asking.",
    only: "kept.js",
    features: ["api.Window.beforeunload_event"],
  },
  {
    instead: "A box of text keeps the rows that it was drawn with, and scrolls.",
    features: ["css.properties.field-sizing"],
  },
  {
    instead: "Several parts can be unfolded at once.",
    features: ["html.elements.details.name"],
  },
  {
    instead: "They are for a mouse, which an iPhone has not.",
    features: ["api.Element.contextmenu_event", "api.Element.wheel_event", "css.properties.cursor", "css.properties.resize"],
  },
  {
    instead: "They are for one kind of device, and the others do without.",
    features: [
      "html.elements.link.rel.icon",
      "html.elements.link.rel.manifest",
      "html.elements.meta.name.theme-color",
      "html.elements.meta.name.viewport",
      "html.global_attributes.autocapitalize",
      "html.global_attributes.autofocus",
    ],
  },
  {
    instead: "The page is the same, but slower.",
    features: ["css.properties.contain-intrinsic-size", "css.properties.content-visibility", "html.elements.link.rel.modulepreload"],
  },
  {
    instead: "The browser's own scrollbars, margins and page breaks are used.",
    features: ["css.properties.scrollbar-color", "css.properties.scrollbar-width", "css.at-rules.page", "css.properties.break-after.avoid"],
  },
];
