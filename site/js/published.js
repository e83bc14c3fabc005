// Inside the page to publish, which reads the same without it: sorting, and links into folds.
const table = document.querySelector("#ratings table");
const heads = [...(table?.querySelectorAll("thead th") ?? [])];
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
  const button = document.createElement("button");
  button.append(...head.childNodes);
  head.append(button);
  button.onclick = () => {
    const up = head.ariaSort ? head.ariaSort === "descending" : !column;
    for (const each of heads) each.ariaSort = null;
    head.ariaSort = up ? "ascending" : "descending";
    const body = table.querySelector("tbody");
    const order = (first, second) => {
      const [a, b] = [first, second].map((row) => row.cells[column].textContent);
      const [x, y] = [a, b].map(figure);
      if (!column) return a.localeCompare(b) * (up ? 1 : -1);
      return +Number.isNaN(x) - +Number.isNaN(y) || (up ? x - y : y - x);
    };
    body.append(...[...body.rows].sort(order));
  };
});
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", () => {
    const target = document.querySelector(link.getAttribute("href"));
    if (target instanceof HTMLDetailsElement) target.open = true;
    target.scrollIntoView();
  });
}
