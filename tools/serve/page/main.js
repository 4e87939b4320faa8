/** Starts the page: its theme, and its two sections, each of which connects when first shown. */
import { byId, dismissNotice, onClick, select } from "./dom.js";
import { showDropTarget } from "./files.js";
import { Go } from "./go.js";
import { Life } from "./life.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {{ life?: Life, go?: Go }} */
const started = {};

function showTheme() {
  const choice = select("theme").value;
  const isDark = choice === "dark" || (choice === "system" && prefersDark.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    /* A browser may forbid storage; the theme then lasts only as long as the page. */
  }
}

function showSection() {
  const shown = location.hash === "#go" ? "go" : "life";
  for (const name of ["life", "go"]) {
    byId(name).hidden = name !== shown;
    byId(`${name}-tab`).setAttribute("aria-current", `${name === shown}`);
  }
  if (shown === "go") {
    started.life?.leave();
    started.go ??= new Go();
  } else {
    started.life ??= new Life();
  }
  byId(`${shown}-tab`).blur();
  dismissNotice();
  scrollTo(0, 0);
}

withStorage(() => (select("theme").value = localStorage.getItem("life-fast-theme") ?? "system"));
select("theme").addEventListener("change", () => {
  withStorage(() => localStorage.setItem("life-fast-theme", select("theme").value));
  showTheme();
});
prefersDark.addEventListener("change", showTheme);
addEventListener("hashchange", showSection);
/* A clicked button would otherwise keep the focus, and take Space for itself. */
addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
});
onClick("notice-close", dismissNotice);
showDropTarget();
showTheme();
showSection();
