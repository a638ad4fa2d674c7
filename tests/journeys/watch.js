// A journey puts this script first in every page. It reports the page's errors in any engine.

(() => {
  const report = (text) => navigator.sendBeacon("/journey/fault", text);
  const describe = (error) => (error instanceof Error ? `${error}\n${error.stack}` : `${error}`);

  // A file that fails to load fires its error at its own element, so this listens on the way down.
  addEventListener(
    "error",
    ({ error, message, target }) =>
      report(describe(error ?? message ?? `Not loaded: ${target.src ?? target.href}`)),
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => report(describe(reason)));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    report(`${violatedDirective} blocked ${blockedURI}`),
  );
  // A script that Firefox's driver runs would get copies of the modules, which know no home.
  window.importInPage = (url) => import(url);

  // A warning is no fault, but it may explain why a journey waited in vain.
  window.warnings = [];
  console.warn = (...parts) => warnings.push(parts.map(describe).join(" "));

  const log = console.error;
  console.error = (...parts) => {
    report(parts.map(describe).join(" "));
    log(...parts);
  };
})();
