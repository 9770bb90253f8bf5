// Streamlit's own way would add a step to the history for each choice, and Back would undo it.
export default function ({ data: { query } }) {
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}
