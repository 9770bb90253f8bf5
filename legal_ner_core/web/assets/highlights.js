// `data` is HTML from highlights.py, which has escaped all text in it.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".highlights");
  root.innerHTML = data;

  const open = ({ target }) => {
    // A click that ends a selection is someone copying text.
    if (target.matches("mark") && !String(window.getSelection())) {
      const model = target.closest("td").dataset.model;
      setTriggerValue("entity", { model, start: Number(target.dataset.start) });
    }
  };
  root.onclick = open;
  root.onkeydown = (event) => event.key === "Enter" && open(event);
}
