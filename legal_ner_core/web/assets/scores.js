// `data` has the `columns` and the `rows`. A click on a column's head sorts by it.
export default function ({ data: { columns, rows }, parentElement }) {
  const [head, body] = ["thead tr", "tbody"].map((part) => parentElement.querySelector(part));
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const classes = columns.map((_, at) => (typeof rows[0][at] === "number" ? "number" : ""));
  const cell = (value, at) => {
    const shown = columns[at].is_score ? value.toFixed(2) : (value ?? "");
    return element("td", { className: classes[at] }, shown);
  };
  const draw = (ordered) =>
    body.replaceChildren(...ordered.map((row) => element("tr", {}, ...row.map(cell))));

  const sort = (at, th) => {
    const falling = th.ariaSort ? th.ariaSort === "ascending" : columns[at].is_score;
    for (const each of head.children) each.ariaSort = null;
    th.ariaSort = falling ? "descending" : "ascending";
    const order = (a, b) => (classes[at] ? a[at] - b[at] : `${a[at]}`.localeCompare(b[at]));
    draw([...rows].sort((a, b) => (falling ? order(b, a) : order(a, b))));
  };
  head.replaceChildren(
    ...columns.map(({ title }, at) => {
      const th = element("th", { className: classes[at] }, element("button", {}, title));
      th.onclick = () => sort(at, th);
      return th;
    }),
  );
  draw(rows);
}
