// Keeps a screen of the table lit while it is in sight. A browser allows that only on the computer that runs Tenfoot.

/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);

function keepAwake() {
  held = held.then((lock) => (lock?.released === false ? lock : navigator.wakeLock.request("screen"))).catch(() => null);
}

// The browser lets go whenever the page is hidden, and Safari may grant it only after a tap.
if ("wakeLock" in navigator) {
  document.addEventListener("visibilitychange", keepAwake);
  document.addEventListener("click", keepAwake);
  keepAwake();
}
