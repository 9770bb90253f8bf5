// Streamlit's links leave behind a text that it has not yet received, so this takes it along.
export default function ({ setTriggerValue }) {
  const follow = (event) => {
    const link = event.target.closest?.('a[data-testid="stPageLink-NavLink"]');
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      const page = link.getAttribute("href").split("?")[0].split("/").pop();
      const text = document.querySelector(".st-key-text textarea")?.value ?? null;
      setTriggerValue("link", { page, text });
    }
  };
  document.removeEventListener("click", window.legalNerFollow, true);
  document.addEventListener("click", (window.legalNerFollow = follow), true);
  return () => document.removeEventListener("click", follow, true);
}
