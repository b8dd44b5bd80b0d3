// What the course needs of JupyterLab and Voilà, and they have no setting for.
(() => {
  // JupyterLab opens a Markdown cell's source on a double click, which would show the solution beside a hint.
  function guardFolds() {
    const inFold = (event, part) => event.target.closest?.(`.jp-RenderedMarkdown ${part}`);
    document.addEventListener("dblclick", (event) => inFold(event, "details") && event.stopPropagation(), true);
    // The second click would close the fold again.
    document.addEventListener("click", (event) => event.detail > 1 && inFold(event, "summary") && event.preventDefault(), true);
  }
  // anywidget gives a widget's script two seconds to load. One that takes longer is drawn, and never hears Python again.
  function waitForWidgets() {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => timeout(ms === 2000 && new Error().stack.includes("/anywidget/") ? 120_000 : ms);
  }
  const plugin = (activate) => ({ id: `agnostic-learning:${activate.name}`, autoStart: true, activate });
  const module = { __esModule: true, default: [guardFolds, waitForWidgets].map(plugin) };
  // Both find every prebuilt extension in this global, which JupyterLab's builder would fill in. Writing it here
  // spares the course a JavaScript build. Browser tests hold that it still loads.
  (window._JUPYTERLAB ??= {})["agnostic-learning"] = { init() {}, get: async () => () => module };
})();
