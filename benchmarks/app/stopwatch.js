// Times each click or key press until the page has painted its result, into window.timings.
(() => {
  const BUSY = `[data-testid="stApp"]:not([data-test-script-state="notRunning"]),
    [class*="st-key-running_job"], [data-testid="stSkeleton"]`;
  const QUIET_MS = 250; // So long without any work, and the result counts as complete.
  const EVERY_FRAME_MS = 500; // After this it looks less often, so as not to load a busy machine further.
  window.timings = [];
  let start = null;
  let worked = 0;

  // Charts draw after the script has ended, and show as long tasks.
  const note = (tasks) => tasks.forEach((task) => (worked = task.startTime + task.duration));
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: "longtask" });

  // A quick script can begin and end between two frames, and show only in what it changes.
  const changes = new MutationObserver(() => (worked = performance.now()));

  function watch() {
    let painted = null;
    changes.observe(document.querySelector('[data-testid="stMain"]'), { childList: true, subtree: true });
    const frame = () => {
      const now = performance.now();
      note(observer.takeRecords());
      const busy =
        !document.querySelector(".st-key-top_bar")?.textContent.includes(window.awaitedTitle) ||
        [...document.querySelectorAll(BUSY)].some((element) => element.checkVisibility());
      if (busy) painted = null;
      else if (painted === null || worked > painted) painted = now;
      if (painted !== null && now - painted >= QUIET_MS) window.timings.push(painted - start);
      else if (now - start < EVERY_FRAME_MS) requestAnimationFrame(frame);
      else setTimeout(() => requestAnimationFrame(frame), (now - start) / 20);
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
