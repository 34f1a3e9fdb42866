// Not a module, so that it runs before the first paint: a dim room gets no white flash, and no button changes size.
{
  const root = document.documentElement;
  const daylight = matchMedia("(prefers-color-scheme: light)").matches;
  root.dataset.theme = localStorage.getItem("theme") ?? (daylight ? "light" : "dark");
  root.dataset.odds = localStorage.getItem("odds") ?? "";
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  });
}
