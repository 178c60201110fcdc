// Times each click or key press until the page has painted its result, into window.timings.
(() => {
  const BUSY = `[data-testid="stApp"]:not([data-test-script-state="notRunning"]),
    [class*="st-key-running_job"], [data-testid="stSkeleton"]`;
  const QUIET_MS = 250; // So long without any work, and the result counts as complete.
  const SLOW_FRAME_MS = 60; // Charts draw after the script has ended, and show as slow frames.
  window.timings = [];
  let start = null;

  function watch() {
    let painted = null;
    let previous = start;
    const frame = () => {
      const now = performance.now();
      const busy =
        !document.querySelector(".st-key-top_bar")?.textContent.includes(window.awaitedTitle) ||
        [...document.querySelectorAll(BUSY)].some((element) => element.checkVisibility());
      if (busy) painted = null;
      else if (painted === null || now - previous > SLOW_FRAME_MS) painted = now;
      previous = now;
      if (painted === null || now - painted < QUIET_MS) return requestAnimationFrame(frame);
      window.timings.push(painted - start);
      start = null;
    };
    requestAnimationFrame(frame);
  }

  for (const type of ["click", "keydown", "change"]) {
    const begin = () => {
      if (!window.armed) return;
      window.armed = false;
      start = performance.now();
      watch();
    };
    window.addEventListener(type, begin, true);
  }
})();
