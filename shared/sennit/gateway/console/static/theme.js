import { iconButton } from "./icons.js";
import { ref, watch } from "./ui.js";

const KEY = "sennit.theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (prefersDark.matches ? "dark" : "light");
const theme = ref(localStorage.getItem(KEY) ?? systemTheme());

watch(theme, (name) => (document.documentElement.dataset.theme = name), { immediate: true });
prefersDark.addEventListener("change", () => (theme.value = localStorage.getItem(KEY) ?? systemTheme()));

export function themeButton() {
  const other = theme.value === "dark" ? "light" : "dark";
  const onClick = () => {
    theme.value = other;
    // Going back to the system's theme means following it again.
    if (other === systemTheme()) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, other);
  };
  return iconButton(other, `Use the ${other} theme`, { onClick });
}
