// Says why the page's modules did not load. A classic script in old syntax, so that it
// also runs where they cannot: from file://, in an old browser, in too tight a sandbox.
(function () {
  /** @type {(url?: string) => void} */
  function explain(url) {
    var box = document.getElementById("status");
    if (!box) return addEventListener("DOMContentLoaded", explain.bind(null, url));
    var words;
    if (location.protocol === "file:") {
      words = [
        "Als Datei geöffnet (file://) läuft der Rechner nicht. Lade den Ordner auf einen Webserver, oder starte: pydwz site ORDNER --serve",
        "The calculator cannot run from a file (file://). Upload the folder to a web server, or run: pydwz site FOLDER --serve",
      ];
    } else if (self.origin === "null") {
      words = [
        "Der Rahmen ist zu eng gesperrt. Sein sandbox-Attribut braucht allow-same-origin.",
        "The frame is locked too tightly. Its sandbox attribute needs allow-same-origin.",
      ];
    } else if (url) {
      words = [
        "Ein Skript fehlt auf dem Server oder kommt nicht als text/javascript. Lade die Seite neu, sonst muss der ganze Ordner noch einmal hochgeladen werden: " +
          url,
        "A script is missing on the server or is not sent as text/javascript. Reload the page; otherwise the whole folder must be uploaded again: " +
          url,
      ];
    } else {
      words = [
        "Dieser Browser ist zu alt, oder WebAssembly ist abgeschaltet. Nötig ist Chrome oder Edge ab 105, Firefox ab 114 oder Safari ab 16.4. Auf iPhone und iPad hilft kein anderer Browser: Aktualisiere iOS auf 16.4 oder neuer.",
        "This browser is too old, or WebAssembly is turned off. It takes Chrome or Edge 105, Firefox 114 or Safari 16.4, or later. On an iPhone or iPad no other browser helps: update iOS to 16.4 or later.",
      ];
    }
    var english = document.documentElement.lang === "en" || /lang=en/.test(location.hash);
    var alert = document.createElement("p");
    alert.setAttribute("role", "alert");
    alert.style.cssText = "padding:1em;border:2px solid;border-radius:8px;overflow-wrap:anywhere";
    alert.textContent = words[english ? 1 : 0];
    box.textContent = "";
    box.setAttribute("data-state", "failed");
    box.appendChild(alert);
  }

  document.documentElement.className = "scripted";
  window.pydwzGuard = explain;
  if (location.protocol === "file:" || !window.WebAssembly || !window.DecompressionStream)
    explain();
  addEventListener(
    "error",
    function (event) {
      var target = /** @type {HTMLScriptElement} */ (event.target);
      if (target.tagName === "SCRIPT" && /^http/.test(target.src)) explain(target.src);
      else if (event.error instanceof SyntaxError && /\/js\//.test(event.filename)) explain();
    },
    true,
  );
})();
