// Gives an older or stricter browser what the pages take for granted. Not a module, so that it runs before they do.
// scripts/compatibility/fallbacks.js lists all that the oldest browsers lack.
{
  for (const property of ["role", "ariaBusy", "ariaExpanded", "ariaPressed", "ariaSelected"]) {
    if (property in Element.prototype) continue;
    const attribute = property.replace("aria", "aria-").toLowerCase();
    Object.defineProperty(Element.prototype, property, {
      get() {
        return this.getAttribute(attribute);
      },
      set(value) {
        value === null ? this.removeAttribute(attribute) : this.setAttribute(attribute, value);
      },
    });
  }

  // With cookies blocked, even naming a store throws. What is kept then lasts as long as the page.
  for (const store of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      window[store].getItem("");
    } catch {
      const kept = new Map();
      /** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
      const value = {
        getItem: (key) => kept.get(key) ?? null,
        setItem: (key, text) => kept.set(key, String(text)),
        removeItem: (key) => kept.delete(key),
      };
      Object.defineProperty(window, store, { value });
    }
  }

  const lacks = {
    has: !CSS.supports("selector(:has(a))"),
    containers: !CSS.supports("container-type: size"),
    dynamicUnits: !CSS.supports("height: 1dvh"),
  };
  if (Object.values(lacks).includes(true)) {
    addEventListener("DOMContentLoaded", async () => (await import("./older_styles.js")).restyle(lacks));
  }
}
