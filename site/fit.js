// For the page that embeds pydwz: makes each pydwz frame as high as its content,
// and tells it how much of it is above and below the screen.
(function () {
  // Optimising plugins move, join and inline this script, so frames are known by their own marks.
  var script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  var home = script && script.src ? new URL(script.src).origin : location.origin;
  /**
   * A published page is sandboxed, and so has no origin.
   * @param {HTMLIFrameElement} frame
   */
  var originOf = function (frame) {
    var link = document.createElement("a");
    link.href = frame.src;
    return frame.hasAttribute("data-pydwz-page") ? "null" : link.origin;
  };
  /**
   * Earlier snippets have no mark, and some editors strip it.
   * @param {HTMLIFrameElement} frame
   */
  var isOurs = function (frame) {
    return (
      frame.matches("[data-pydwz],[data-pydwz-page]") ||
      (/#(.*&)?embed=/.test(frame.src) && [home, location.origin].includes(originOf(frame)))
    );
  };
  var ours = function () {
    return Array.from(document.querySelectorAll("iframe")).filter(isOurs);
  };
  var tellHidden = function () {
    ours().forEach(function (frame) {
      var box = frame.getBoundingClientRect();
      if (originOf(frame) === "null" || box.bottom < 0 || box.top > innerHeight) return;
      var hidden = {
        pydwz: "hidden",
        above: Math.max(-box.top, 0),
        below: Math.max(box.bottom - innerHeight, 0),
      };
      // A frame that has not loaded yet has another origin, and this holds no secret.
      frame.contentWindow.postMessage(hidden, "*");
    });
  };
  addEventListener("scroll", tellHidden, true);
  addEventListener("resize", tellHidden);
  addEventListener("message", function (event) {
    var data = event.data;
    if (!data || data.pydwz !== "height" || !(data.height > 0)) return;
    ours().forEach(function (frame) {
      if (frame.contentWindow !== event.source || event.origin !== originOf(frame)) return;
      frame.style.height = Math.min(data.height, 50000) + "px";
      tellHidden();
    });
  });
  // A frame may have reported before this script ran. The question holds no secret.
  ours().forEach(function (frame) {
    frame.contentWindow.postMessage("pydwz-height?", "*");
  });
})();
