// Tells the server whose work to open. The key stays in this browser's storage, never in an address.
const NAME = "commlab-key";

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Each tab has its own key, so tabs never overwrite each other. A new tab starts from the latest one's work.
function keys(changed) {
  try {
    const own = sessionStorage.getItem(NAME) ?? newKey();
    const latest = localStorage.getItem(NAME);
    sessionStorage.setItem(NAME, own);
    if (changed) localStorage.setItem(NAME, own);
    return { own, latest };
  } catch {
    return { own: newKey(), latest: null }; // Storage is switched off: work lasts as long as the page.
  }
}

export default function ({ data, setStateValue }) {
  const found = keys(data.changes > 0);
  if (!data.known) setStateValue("keys", found);
}
