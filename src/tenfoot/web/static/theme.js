// Not a module, so that it runs before the first paint: a dim room gets no white flash, and no button changes size.
{
  const root = document.documentElement;
  const daylight = matchMedia("(prefers-color-scheme: light)").matches;
  const wear = (theme) => {
    root.dataset.theme = theme;
    document.querySelector("[name=theme-color]").content = getComputedStyle(root).getPropertyValue("--page");
  };
  wear(localStorage.getItem("theme") ?? (daylight ? "light" : "dark"));
  root.dataset.odds = localStorage.getItem("odds") ?? "";
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    wear(root.dataset.theme === "dark" ? "light" : "dark");
    localStorage.setItem("theme", root.dataset.theme);
  });
}
