const body = document.querySelector("#students tbody");
const rows = [...body.rows];
const collator = new Intl.Collator(undefined, { numeric: true });

for (const header of document.querySelectorAll("#students th")) {
  header.addEventListener("click", () => {
    const direction = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
    header.ariaSort = direction > 0 ? "ascending" : "descending";
    const compare = header.classList.contains("number") ? (a, b) => a - b : collator.compare;
    const keyed = rows.map((row) => [row.cells[header.cellIndex].textContent.trim(), row]);
    // Empty cells go last in both directions.
    keyed.sort(([a], [b]) => !a - !b || direction * compare(a, b));
    body.replaceChildren();
    for (const [, row] of keyed) body.append(row);
  });
}

document.querySelector("#find").addEventListener("input", (event) => {
  const wanted = event.target.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
});
