// Lists what falls short on a page: contrast under WCAG AA, controls with no name or too small, and sideways overflow.
(leastTarget) => {
  const faults = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const shown = (element) => element.checkVisibility() && !element.closest("svg, .unseen, :disabled");
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (colour) => {
    const [r, g, b] = channels(colour).map((c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? ground(element.parentElement) : colour;
  };
  const worded = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const elements = [...scope.querySelectorAll("*")].filter(shown);

  for (const theme of ["dark", "light"]) {
    document.documentElement.dataset.theme = theme;
    for (const element of elements.filter((element) => worded(element) || element.matches("input, select"))) {
      const pair = [getComputedStyle(element).color, ground(element)].map(luminance);
      const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
      if (ratio < 4.5) faults.push(`contrast ${ratio.toFixed(1)} in ${theme}: ${element.outerHTML.slice(0, 90)}`);
    }
  }
  for (const control of elements.filter((element) => element.matches("button, a, input, select, textarea, summary"))) {
    const name = control.ariaLabel || control.labels?.[0]?.textContent || (!control.labels && control.textContent) || (control.matches("button") && control.textContent);
    if (!name?.trim?.()) faults.push(`no name: ${control.outerHTML.slice(0, 90)}`);
    const { width, height } = (control.matches("[type=radio], [type=checkbox]") ? control.labels[0] : control).getBoundingClientRect();
    if (control.matches(".guide :is(p, li) a")) continue; // WCAG sets no size for a link in running text.
    // A sentence that unfolds is a line of text, where WCAG AA asks for 24 pixels.
    if (Math.min(width, height) < (control.matches(".sentence") ? 24 : leastTarget) - 0.5) faults.push(`${width}x${height}: ${control.outerHTML.slice(0, 90)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}
