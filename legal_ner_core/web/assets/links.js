// `data` is HTML in which the caller has escaped all text.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".links");
  root.innerHTML = data;
  root.onclick = ({ target }) => {
    const link = target.closest("button");
    if (link?.dataset.line) setTriggerValue("line", Number(link.dataset.line));
    else if (link) setTriggerValue("span", [Number(link.dataset.start), Number(link.dataset.end)]);
  };
}
