// Starts Python while the page's styles and modules are still on their way. An embed waits for its
// first use and a stored site for a pending update, so there the start is left to main.js.
try {
  if (!/[#&]embed=/.test(location.hash) && !navigator.serviceWorker?.controller) {
    Promise.all([import("./python.js"), import("./parts.js"), import("./manifest.js")]).then(
      ([python]) => python.startUnseen(),
      () => {},
    );
  }
} catch {
  // A sandbox, which guard.js explains.
}
