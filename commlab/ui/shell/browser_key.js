// Keeps the key to a person's work in their browser's storage, never in an address.
// Each tab has its own, so tabs never overwrite each other; a new tab starts from the latest work.
const NAME = "commlab-key";
const PRESENTING = "commlab-presenting";
const CONTROLS = "commlab-controls"; // Written by page_memory.js.

export default function ({ data, setStateValue }) {
  if (data.erased) {
    // Starting afresh also drops what the page still shows, such as an upload's preview.
    try {
      sessionStorage.removeItem(CONTROLS);
    } finally {
      location.reload();
    }
    return;
  }
  let found = {};
  try {
    if (data.key) sessionStorage.setItem(NAME, data.key);
    if (data.key && (data.changes > 0 || !localStorage.getItem(NAME))) localStorage.setItem(NAME, data.key);
    if (data.key) sessionStorage.setItem(PRESENTING, data.presenting);
    found = {
      own: sessionStorage.getItem(NAME),
      latest: localStorage.getItem(NAME),
      presenting: sessionStorage.getItem(PRESENTING) === "true",
      controls: JSON.parse(sessionStorage.getItem(CONTROLS)),
    };
  } catch {
    // Storage is switched off, so work lasts as long as the page.
  }
  if (!data.key) setStateValue("found", found);
}
