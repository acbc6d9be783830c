// @ts-check
// Draws every chart on the page from the JSON beside it. The options come from go-echarts; this adds only what
// depends on the browser: the theme's colours, the width, and behaviour that JSON cannot hold.

/**
 * @typedef {{name: string}} Hit
 * @typedef {(variable: string) => string} Theme
 * @typedef {{series: object[], yAxis?: {axisLabel: object, data?: string[]}[]}} Option
 * @typedef {{option: Option, rows?: number, tips?: Record<string, string>, links?: Record<string, string>}} Chart
 * @typedef {{setOption(option: object, replace: boolean): void, resize(): void, renderToCanvas(settings: object): HTMLCanvasElement, renderToSVGString(): string, dispose(): void, on(event: string, handler: (hit: Hit) => void): void}} Canvas
 * @typedef {{init(element: HTMLElement | null, theme?: null, size?: object): Canvas, registerMap(name: string, shapes: object): void}} Library
 */

const echarts = /** @type {Library} */ (Reflect.get(window, "echarts"));
const rowHeight = 42;
const axisHeight = 36;

/** @param {Element} element @returns {Theme} */
function themeOf(element) {
  const style = getComputedStyle(element);
  return (name) => style.getPropertyValue(name).trim();
}

/**
 * Copies the options, looking up the CSS variables that stand for colours. Other keys may hold users' text.
 * @param {Option} option @param {Theme} themed @returns {Option}
 */
function withColours(option, themed) {
  /** @param {unknown} value @returns {unknown} */
  const lookUp = (value) => (typeof value === "string" ? value.replace(/^var\((.+)\)$/, (_, name) => themed(name)) : value);
  return JSON.parse(JSON.stringify(option), (key, value) => {
    if (!/color$/i.test(key)) return value;
    return Array.isArray(value) ? value.map(lookUp) : lookUp(value);
  });
}

/**
 * Rich text reads {style|text} as markup; a zero-width space keeps a name that looks like that as it is.
 * @param {string} text @returns {string}
 */
function literal(text) {
  return text.replaceAll("{", "{\u200b");
}

/** @param {Chart} chart @param {number} width @param {Theme} themed @param {string} [fontFamily] @returns {object} */
function optionFor(chart, width, themed, fontFamily = themed("--sans")) {
  const option = withColours(chart.option, themed);
  const labels = option.yAxis?.flatMap((axis) => axis.data ?? []) ?? [];
  const labelWidth = Math.min(220, Math.round(width * 0.36), 8.4 * Math.max(0, ...labels.map((label) => label.length)));
  for (const axis of chart.rows ? (option.yAxis ?? []) : []) {
    Object.assign(axis, { axisTick: { show: false } });
    Object.assign(axis.axisLabel, { width: labelWidth, lineHeight: 15 });
  }
  for (const series of chart.tips ? option.series : []) {
    const outlined = { label: { show: false }, itemStyle: { areaColor: "inherit", borderColor: themed("--ink"), borderWidth: 1 } };
    Object.assign(series, { aspectScale: 1, left: 0, right: 0, top: 0, bottom: 0, selectedMode: false, showLegendSymbol: false, emphasis: outlined });
  }
  return {
    ...option,
    animation: false,
    textStyle: { fontFamily },
    grid: { left: chart.rows ? labelWidth + 16 : 44, right: 22, top: 8, bottom: chart.rows ? axisHeight - 8 : 50 },
    tooltip: {
      renderMode: "richText", // an HTML tooltip needs inline styles, which the content security policy forbids
      confine: true,
      backgroundColor: themed("--paper"),
      borderColor: themed("--edge"),
      textStyle: { color: themed("--ink"), fontFamily },
      formatter: (/** @type {Hit} */ hit) => literal(chart.tips ? (chart.tips[hit.name] ?? "") : hit.name),
    },
  };
}

/**
 * Draws the chart again, light and at one width for every screen, and downloads it as the PNG or SVG that is named.
 * @param {Chart} chart @param {HTMLElement} element @param {HTMLElement} figure @param {string} name @returns {Promise<void>}
 */
async function save(chart, element, figure, name) {
  const { Sheet, asPNG, asSVG, commonFaces, plotWidth, sharpness } = await import("./picture.js");
  const isSVG = name.endsWith(".svg");
  const themed = themeOf(figure);
  const faces = isSVG ? commonFaces : { sans: themed("--sans"), serif: themed("--serif") };
  const size = { width: plotWidth, height: Math.round(element.clientHeight * (chart.tips ? plotWidth / element.clientWidth : 1)) };

  // The class is gone again before the page is next painted.
  figure.classList.add("for-paper");
  const sheet = new Sheet(figure, size.height, faces);
  const option = optionFor(chart, plotWidth, themed, faces.sans);
  figure.classList.remove("for-paper");

  const unseen = isSVG
    ? echarts.init(null, null, { ...size, renderer: "svg", ssr: true })
    : echarts.init(document.createElement("div"), null, { ...size, devicePixelRatio: sharpness });
  unseen.setOption(option, true);
  const href = isSVG ? asSVG(sheet, unseen.renderToSVGString()) : asPNG(sheet, unseen.renderToCanvas({ pixelRatio: sharpness }));
  unseen.dispose();
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @param {HTMLElement} element @returns {Promise<void>} */
async function draw(element) {
  /** @type {Chart} */
  const chart = JSON.parse(document.getElementById(element.dataset.chart ?? "")?.textContent ?? "");
  if (chart.rows) element.style.height = `${chart.rows * rowHeight + axisHeight}px`;
  if (chart.tips) {
    const shapes = await fetch(new URL("../vendor/world/world.json", import.meta.url));
    echarts.registerMap("earth", await shapes.json());
  }
  await document.fonts.ready;
  const canvas = echarts.init(element);
  const render = () => {
    canvas.resize();
    canvas.setOption(optionFor(chart, element.clientWidth, themeOf(element)), true);
    element.dataset.drawn = "";
  };
  canvas.on("click", (hit) => {
    const address = chart.links?.[hit.name];
    if (address) location.assign(address);
  });
  const figure = element.closest("figure");
  figure?.querySelectorAll("button").forEach((button) => {
    button.addEventListener("click", () => void save(chart, element, figure, button.dataset.saves ?? ""));
  });
  new ResizeObserver(render).observe(element);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
}

for (const element of document.querySelectorAll("[data-chart]")) {
  if (element instanceof HTMLElement) void draw(element);
}
