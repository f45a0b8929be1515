// Says why a page's buttons may not answer: its scripts did not load, the browser is too old, or a script went wrong.
// It runs first. It is no module and keeps to the syntax of 2015, so that the browsers it warns of can run it.
{
  const [unloaded, tooOld, scriptError] = ["unloaded", "too-old", "script-error"].map((id) =>
    document.getElementById(id),
  );
  let failed = false;

  // The newest features that the pages cannot do without: Safari 16, Firefox 121 and Chrome 108 have them all.
  tooOld.hidden =
    "AbortSignal" in window &&
    "timeout" in AbortSignal &&
    "requestSubmit" in HTMLFormElement.prototype &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("height: 1dvh");

  // Outside an open dialog, it could be neither read nor clicked.
  const putInFront = () => (document.querySelector("#dialog[open]") || document.body).prepend(scriptError);

  const report = (cause) => {
    if (failed || !tooOld.hidden) return;
    scriptError.querySelector("small").textContent = String(cause);
    scriptError.hidden = false;
    putInFront();
  };

  addEventListener(
    "error",
    (event) => {
      if (event.target instanceof HTMLScriptElement) failed = true;
      // Extensions, and some phones' browsers, add scripts of their own.
      else if (String(event.filename).startsWith(`${location.origin}/static/`)) report(event.message);
    },
    true,
  );
  addEventListener("unhandledrejection", (event) => report(event.reason));
  document.getElementById("dialog").addEventListener("close", () => scriptError.hidden || putInFront());

  document.addEventListener("DOMContentLoaded", () => {
    if (failed && tooOld.hidden) unloaded.classList.add("certain");
    else unloaded.remove();
  });

  for (const warning of [unloaded, scriptError]) {
    warning.querySelector("a").addEventListener("click", (event) => {
      event.preventDefault(); // The bare link would drop a player's token, which is after the #.
      location.reload();
    });
  }
}
