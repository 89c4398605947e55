// A classic script, loaded before the page is drawn, so that the wrong theme never flashes.
{
  const root = document.documentElement;
  const systemIsLight = matchMedia("(prefers-color-scheme: light)");
  let chosen = null;
  try {
    chosen = localStorage.getItem("theme");
  } catch {
    // Storage is blocked: follow the system.
  }

  const apply = () => (root.dataset.theme = chosen ?? (systemIsLight.matches ? "light" : "dark"));
  apply();
  systemIsLight.addEventListener("change", apply);

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-toggle]")) return;
    chosen = root.dataset.theme === "light" ? "dark" : "light";
    apply();
    try {
      localStorage.setItem("theme", chosen);
    } catch {
      // The choice lasts for this page only.
    }
  });
}
