// A text with marks. It is built from nodes, so it holds exactly the characters that were typed.
// Offsets count code points, as Python's do.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".pane");
  const drawn = JSON.stringify(data);
  if (root.drawn !== drawn) {
    root.drawn = drawn;
    root.style.height = `${data.height}px`;
    root.replaceChildren(build(data));
    bringIntoView(root, root.querySelector(".chosen"));
  }

  root.onmouseup = ({ target }) => {
    const mark = target.closest("mark");
    const span = selected(root) ?? (mark && [Number(mark.dataset.start), Number(mark.dataset.end)]);
    if (span && data.selectable) setTriggerValue("span", span);
  };
}

function build({ text, marks, chosen }) {
  const characters = [...text];
  const edges = [0, characters.length, ...(chosen ?? []), ...marks.flatMap((m) => [m.start, m.end])];
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  const open = [{ element: document.createDocumentFragment(), end: Infinity }];
  let next = 0;
  cuts.slice(0, -1).forEach((at, index) => {
    while (open.at(-1).end <= at) open.pop();
    for (; marks[next]?.start === at; next++) {
      const { start, end, label, colour, style } = marks[next];
      const element = open.at(-1).element.appendChild(document.createElement("mark"));
      Object.assign(element.dataset, { start, end, label });
      element.style.setProperty("--colour", colour);
      element.className = style;
      open.push({ element, end });
    }
    const run = open.at(-1).element.appendChild(document.createElement("span"));
    run.textContent = characters.slice(at, cuts[index + 1]).join("");
    run.classList.toggle("chosen", Boolean(chosen) && chosen[0] <= at && at < chosen[1]);
  });
  return open[0].element;
}

function selected(root) {
  const selection = window.getSelection();
  if (selection.isCollapsed || !root.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0);
  const offset = (node, within) => {
    const before = new Range();
    before.selectNodeContents(root);
    if (before.comparePoint(node, within) <= 0) before.setEnd(node, within);
    return [...String(before)].length;
  };
  return [offset(range.startContainer, range.startOffset), offset(range.endContainer, range.endOffset)];
}

// Only the pane scrolls, and only if it must.
function bringIntoView(root, element) {
  const top = element ? element.offsetTop : root.scrollTop;
  if (top < root.scrollTop || top > root.scrollTop + root.clientHeight - 40) {
    root.scrollTop = top - root.clientHeight / 3;
  }
}
