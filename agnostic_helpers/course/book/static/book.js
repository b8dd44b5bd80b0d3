// Give each explorer its slider. Without this script the page shows the default pictures.
function addSlider(figure) {
  const { label, description, start, stops } = JSON.parse(figure.dataset.frames);
  const [link, source, image, caption] = ["a", "source", "img", "figcaption"].map((tag) => figure.querySelector(tag));
  const preload = (stop) => Object.assign(new Image(), { src: matchMedia(source.media).matches ? stop.tall : stop.src });
  const [row, name, slider, readout] = ["label", "span", "input", "b"].map((tag) => document.createElement(tag));
  Object.assign(slider, { type: "range", min: 0, max: stops.length - 1, value: start });
  name.textContent = label;
  row.append(name, slider, readout);
  figure.prepend(row);
  caption.setAttribute("aria-live", "polite");

  function showValue() {
    readout.textContent = stops[slider.value].value;
    slider.setAttribute("aria-valuetext", readout.textContent);
  }

  async function showFrame() {
    showValue();
    const stop = stops[slider.value];
    const loaded = await preload(stop).decode().then(() => true, () => false);
    if (stop !== stops[slider.value]) return; // the slider has moved on, and its last position wins
    caption.textContent = loaded ? stop.reading : "This picture did not load. Check your connection.";
    if (!loaded) return;
    source.srcset = stop.tall;
    image.src = link.href = stop.src;
    image.alt = `${description} ${stop.reading}`;
  }

  showValue();
  slider.addEventListener("input", showFrame);
  // On a slow connection, have the frames ready from the moment that the reader reaches for the slider.
  slider.addEventListener("pointerdown", () => stops.forEach(preload), { once: true });
}

// Whatever scrolls sideways on a narrow screen must be reachable from the keyboard.
function makeScrollersFocusable() {
  for (const box of document.querySelectorAll("article :is(pre, .math, .pst-scrollable-table-container)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

document.querySelectorAll("figure[data-frames]").forEach(addSlider);
window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  makeScrollersFocusable();
});
document.addEventListener("toggle", makeScrollersFocusable, true);
