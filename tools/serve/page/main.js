/** Starts the page: its theme, and its two sections, each of which connects when first shown. */
import { byId, select, withStorage } from "./dom.js";
import { prepareForFiles } from "./files.js";
import { Go } from "./go.js";
import { Life } from "./life.js";
import { clearNotices } from "./notices.js";
import { translatePage } from "./words.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {{ life?: Life, go?: Go }} */
const started = {};

function showTheme() {
  const choice = select("theme").value;
  const isDark = choice === "dark" || (choice === "system" && prefersDark.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

function showSection() {
  const shown = /^#go(=|$)/.test(location.hash) ? "go" : "life";
  for (const name of ["life", "go"]) {
    byId(name).hidden = name !== shown;
    byId(`${name}-tab`).setAttribute("aria-current", `${name === shown}`);
  }
  byId(shown).querySelector("aside")?.prepend(byId("notices"));
  clearNotices();
  if (shown === "go") started.life?.leave();
  if (started[shown]) started[shown].followLink();
  else if (shown === "go") started.go = new Go();
  else started.life = new Life();
  byId(`${shown}-tab`).blur();
  scrollTo(0, 0);
}

translatePage();
withStorage(() => (select("theme").value = localStorage.getItem("life-fast-theme") ?? "system"));
select("theme").addEventListener("change", () => {
  withStorage(() => localStorage.setItem("life-fast-theme", select("theme").value));
  showTheme();
});
prefersDark.addEventListener("change", showTheme);
addEventListener("hashchange", showSection);
addEventListener("click", ({ detail, target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.classList.contains("closes")) target.closest("dialog")?.close();
  /* A clicked button would otherwise keep the focus, and take Space for itself. */
  if (detail > 0) target.blur();
});
prepareForFiles();
showTheme();
showSection();
