// Applies the link's `embed`, `theme` and `accent` before the first paint.
{
  const root = document.documentElement;
  const keys = new URLSearchParams(location.hash.slice(1));
  const theme = keys.get("theme");
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  const hex = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(keys.get("accent") ?? "")?.[1] ?? "";
  // An empty calculator needs no start button: it is there to be typed into.
  if (keys.get("embed"))
    root.dataset.embed = keys.has("view") || keys.has("games") ? "waiting" : "";
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;

  /** @param {number[]} rgb */
  const luminance = (rgb) =>
    rgb.reduce(
      (sum, c, i) => sum + [0.2126, 0.7152, 0.0722][i] * ((c / 255 + 0.055) / 1.055) ** 2.4,
      0,
    );

  // The accent also colours text, so it is darkened or lightened until that can be read.
  const paint = () => {
    const onDark = root.dataset.theme ? theme === "dark" : dark.matches;
    let rgb = (hex.match(hex.length === 3 ? /./g : /../g) ?? []).map((c) =>
      parseInt(c.padEnd(2, c), 16),
    );
    while (onDark ? luminance(rgb) < 0.32 : luminance(rgb) > 0.145) {
      rgb = rgb.map((c) => (onDark ? c + (255 - c) / 20 : c * 0.95));
    }
    root.style.setProperty("--accent", `rgb(${rgb.map(Math.round)})`);
  };
  if (hex) (dark.onchange = paint)();
}
