// Put each widget in the place of its stand-in, once the kernel has sent them all. Voilà itself would draw them
// sooner, and now and then gives up for good on one that takes two seconds to arrive.
const WIDGET = "application/vnd.jupyter.widget-view+json";

(function drawWidgets() {
  const manager = window.jupyterapp?.widgetManager;
  const waitsByItself = manager?.loadedModelsFromKernel; // as the one for ipywidgets 7 does
  if (!manager?.restoredStatus && !waitsByItself) return setTimeout(drawWidgets, 50);
  for (const held of document.querySelectorAll("script.slide-widget")) {
    const [place, renderer] = [held.parentElement, manager.rendermime.createRenderer(WIDGET)];
    renderer.addClass("jp-OutputArea-output");
    renderer.renderModel({ data: { [WIDGET]: JSON.parse(held.textContent) } });
    place.querySelector(".jp-OutputArea-output")?.remove();
    held.remove();
    renderer.constructor.attach(renderer, place);
  }
})();
