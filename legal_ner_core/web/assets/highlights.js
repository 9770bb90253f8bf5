// `data` is HTML in which the caller has escaped all text.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".highlights");
  root.innerHTML = data;
  // Once the rest of the page has found its height.
  const leftAt = root.querySelector("[data-left-at]");
  if (leftAt) setTimeout(() => leftAt.scrollIntoView({ block: "center" }), 300);

  const open = ({ target }) => {
    // A click that ends a selection is someone copying text.
    if (target.matches("mark[role=link]") && !String(window.getSelection())) {
      const model = target.closest("td").dataset.model;
      setTriggerValue("entity", { model, start: Number(target.dataset.start) });
    }
  };
  root.onclick = open;
  root.onkeydown = (event) => event.key === "Enter" && open(event);
}
