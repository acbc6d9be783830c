// @ts-check
// Sets a drawn chart on one canvas with all that must travel with it: its title, caption, key and source.

/** @typedef {{label: string, colour: string, shape?: string}} Key */

export const plotWidth = 880;
export const sharpness = 2;
const margin = 28;
const tallest = 16000 / sharpness; // browsers refuse larger canvases

/** @param {Element | null} element @returns {string} */
function wordsOf(element) {
  return (element?.textContent ?? "").replace(/\s+/g, " ").trim();
}

/** A sheet that is written from the top down. */
class Sheet {
  /** @param {number} height @param {number} scale @param {CSSStyleDeclaration} theme */
  constructor(height, scale, theme) {
    this.canvas = Object.assign(document.createElement("canvas"), { width: (plotWidth + 2 * margin) * scale, height: height * scale });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.theme = theme;
    this.y = margin;
    this.pen.fillStyle = this.variable("--paper");
    this.pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.pen.scale(scale, scale);
    this.pen.textBaseline = "top";
  }

  /** @param {string} name @returns {string} */
  variable(name) {
    return this.theme.getPropertyValue(name).trim();
  }

  /** Breaks at spaces, and inside a word only where that is wider than the sheet. @param {string} text @returns {string[]} */
  lines(text) {
    const fits = (/** @type {string} */ line) => this.pen.measureText(line).width <= plotWidth;
    const lines = [""];
    for (const piece of text.split(/(?<= )/).flatMap((word) => (fits(word) ? [word] : [...word]))) {
      if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines;
  }

  /** @param {string} text @param {number} size @param {string} colour @param {string} [face] */
  write(text, size, colour, face = `400 ${size}px ${this.variable("--sans")}`) {
    if (!text) return;
    Object.assign(this.pen, { font: face, fillStyle: this.variable(colour) });
    for (const line of this.lines(text)) {
      this.pen.fillText(line, margin, this.y);
      this.y += size * 1.35;
    }
    this.y += 4;
  }

  /** @param {Key[]} keys */
  key(keys) {
    if (keys.length === 0) return;
    this.pen.font = `15px ${this.variable("--sans")}`;
    let x = margin;
    for (const { label, colour, shape } of keys) {
      const indent = shape === "step" ? 28 : shape ? 17 : 0;
      const width = label ? Math.min(this.pen.measureText(label).width, plotWidth - indent) + (shape ? 18 : 8) : 0;
      if (x > margin && x + indent + width > margin + plotWidth) [x, this.y] = [margin, this.y + 22];
      this.pen.fillStyle = colour;
      if (shape) this.pen.fill(outline(shape, x, this.y + 2));
      this.pen.fillStyle = this.variable("--ink");
      this.pen.fillText(label, x + indent, this.y, plotWidth - indent);
      x += indent + width;
    }
    this.y += 26;
  }
}

/** @param {string} shape @param {number} x @param {number} y @returns {Path2D} */
function outline(shape, x, y) {
  /** @type {Record<string, string>} */
  const strokes = { step: "h28v12h-28z", rect: "h11v11h-11z", upright: "m5 -1h2v14h-2z", diamond: "m6 -1l6.5 6.5l-6.5 6.5l-6.5 -6.5z", triangle: "m6 0l6 11h-12z" };
  return new Path2D(`M${x} ${y}${strokes[shape] ?? "m0 5.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0 -11 0"}`);
}

/** @param {Element} figure @returns {Key[]} */
function keysOf(figure) {
  return [...figure.querySelectorAll(".key")].map((key) => ({
    label: wordsOf(key),
    colour: getComputedStyle(key, "::before").backgroundColor,
    shape: ["rect", "upright", "diamond", "triangle"].find((shape) => key.classList.contains(shape)) ?? "circle",
  }));
}

/** A map's key: what it measures, then its shades between their two ends. @param {Element} figure @returns {Key[]} */
function scaleOf(figure) {
  const steps = figure.querySelector(".scale .steps");
  if (!steps) return [];
  const [low, high] = [...steps.childNodes].filter((node) => node instanceof Text && node.data.trim()).map((node) => node.textContent?.trim());
  const shades = [...steps.querySelectorAll("i")].map((step) => ({ label: "", colour: getComputedStyle(step).backgroundColor, shape: "step" }));
  return [{ label: `${wordsOf(steps.previousElementSibling)}:  ${low}`, colour: "" }, ...shades, { label: `  ${high}`, colour: "" }];
}

/**
 * @param {HTMLElement} figure
 * @param {HTMLCanvasElement} plot the chart, drawn at plotWidth and sharpness
 * @returns {HTMLCanvasElement}
 */
export function pictureOf(figure, plot) {
  const theme = getComputedStyle(figure);
  /** @param {Sheet} sheet @returns {Sheet} */
  const fill = (sheet) => {
    sheet.write(wordsOf(figure.querySelector("figcaption h2")), 24, "--ink", `600 24px ${sheet.variable("--serif")}`);
    sheet.write(wordsOf(figure.querySelector("[data-caption]")), 15, "--muted");
    sheet.write(wordsOf(figure.querySelector("[data-notice]")), 16, "--alert", `650 16px ${sheet.variable("--sans")}`);
    sheet.key(keysOf(figure));
    sheet.pen.drawImage(plot, margin, sheet.y, plotWidth, plot.height / sharpness);
    sheet.y += plot.height / sharpness + 10;
    sheet.key(scaleOf(figure));
    sheet.write(figure.dataset.source ?? "", 13, "--muted");
    return sheet;
  };
  const height = Math.ceil(fill(new Sheet(1, 1, theme)).y + margin / 2);
  return fill(new Sheet(height, sharpness * Math.min(1, tallest / height), theme)).canvas;
}
