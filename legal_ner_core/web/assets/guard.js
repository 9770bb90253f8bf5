// `data` says whether there is unsaved work. The guard outlives this page of the app, as the work does.
export default function ({ data }) {
  window.onbeforeunload = data ? (event) => event.preventDefault() : null;
}
