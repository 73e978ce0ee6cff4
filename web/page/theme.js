// Light and dark. The system chooses, unless the user has.

import { iconButton } from "#icons";

const KEY = "tiltyard theme";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

/** A canvas does not follow the styles, so it listens here for "change". */
export const theme = new EventTarget();
system.addEventListener("change", () => theme.dispatchEvent(new Event("change")));

export function themeSwitch() {
  remembering(() => root.style.setProperty("color-scheme", localStorage.getItem(KEY)));
  return iconButton("theme", "Switch between light and dark", () => {
    const isDark = root.style.colorScheme ? root.style.colorScheme === "dark" : system.matches;
    root.style.colorScheme = isDark ? "light" : "dark";
    remembering(() => localStorage.setItem(KEY, root.style.colorScheme));
    theme.dispatchEvent(new Event("change"));
  });
}

/** @param {() => void} use */
function remembering(use) {
  try {
    use();
  } catch {
    // Where storage is refused, the choice lasts as long as the tab.
  }
}
