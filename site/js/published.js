// Inside the page to publish, which reads the same without it: sorting, and links into folds.
const table = document.querySelector(":is(#ratings, #people) table");
const heads = [...(table?.querySelectorAll("thead th") ?? [])];
/** @param {string} text */
const figure = (text) =>
  parseFloat(
    text
      .replace("−", "-")
      .replace("±", "")
      .replace(",", ".")
      .replace(/^½/, "0.5")
      .replace("½", ".5"),
  );
heads.forEach((head, column) => {
  if (head.matches(".p-trend")) return;
  const button = document.createElement("button");
  button.title = head.querySelector("abbr")?.title ?? "";
  button.textContent = head.textContent;
  head.replaceChildren(button);
  button.onclick = () => {
    const up = head.ariaSort ? head.ariaSort === "descending" : !column;
    for (const each of heads) each.ariaSort = null;
    head.ariaSort = up ? "ascending" : "descending";
    const body = table.tBodies[0];
    const rows = [...body.rows].sort((first, second) => {
      const [a, b] = [first, second].map((row) => row.cells[column].textContent.trim());
      const [x, y] = [a, b].map(figure);
      if (!column) return a.localeCompare(b) * (up ? 1 : -1);
      return +Number.isNaN(x) - +Number.isNaN(y) || (up ? x - y : y - x);
    });
    body.append(...rows);
  };
});
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", () => {
    const target = document.querySelector(link.hash);
    target.open = true;
    target.scrollIntoView();
  });
}
