export default function ({ data, parentElement }) {
  const row = parentElement.querySelector(".files");
  // Buttons that are there stay, so that a press which spans a rerun still counts.
  while (row.children.length > data.length) row.lastChild.remove();
  data.forEach(({ label, name, text }, index) => {
    const button = row.children[index] ?? row.appendChild(document.createElement("button"));
    if (button.textContent !== label) button.textContent = label;
    button.onclick = () => {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
  });
}
