// What has been typed and written. It is drawn in batches, and only its end is kept.
import { button, byId, download, make, svgAddress } from "./dom.js";

const MOST_CHARACTERS = 100000, MOST_BLOCKS = 1000, PICTURE_WEIGHT = 1000;

/**
 * The classes for the codes of interp/print/style.h.
 * @type {Record<string, string>}
 */
const STYLES = { "1": "bold", "2": "dim", "1;31": "bold red", "1;33": "bold yellow" };

/** @typedef {{ kind: string, text: string, element?: HTMLElement }} Piece */

const log = byId("transcript"), screen = byId("screen");

/** @type {Piece[]} */
let pending = [];

/**
 * The block that more text of its kind is added to.
 * @type {HTMLElement | null}
 */
let openBlock = null;
let openText = "";

/** @param {string} text */
function styled(text) {
    // eslint-disable-next-line no-control-regex
    const parts = text.split(/\x1b\[([\d;]*)m/), nodes = document.createDocumentFragment();
    for (let i = 0; i < parts.length; i += 2) {
        const className = STYLES[parts[i - 1]];
        if (parts[i]) nodes.append(className ? make("span", { className }, parts[i]) : parts[i]);
    }
    return nodes;
}

/** @param {Element} block */
function weightOf(block) {
    return block.tagName === "FIGURE" ? PICTURE_WEIGHT : String(block.textContent).length;
}

function dropOldest() {
    const blocks = [...log.children];
    let kept = 1, weight = 0;
    while (kept < Math.min(blocks.length, MOST_BLOCKS) && weight < MOST_CHARACTERS)
        weight += weightOf(blocks[blocks.length - kept++]);
    if (kept >= blocks.length) return;
    blocks.slice(0, -kept).forEach((block) => block.remove());
    byId("dropped").hidden = false;
}

/**
 * A long block is closed at a line's end, so that the browser need not lay it out again. After a
 * carriage return, a line is written over.
 * @param {Piece} piece
 */
function drawText({ kind, text }) {
    if (!openBlock || openBlock.className !== kind) {
        log.append((openBlock = make("pre", { className: kind })));
        openText = "";
    }
    if (text.length > MOST_CHARACTERS) byId("dropped").hidden = false;
    openText = (openText + text.slice(-MOST_CHARACTERS)).split("\n")
        .map((line) => line.slice(line.replace(/\r$/, "").lastIndexOf("\r") + 1)).join("\n");
    openBlock.replaceChildren(styled(openText));
    if (openText.length > (text.endsWith("\n") ? 2000 : 50000)) openBlock = null;
}

export function draw() {
    if (pending.length === 0) return;
    const follows = screen.scrollHeight - screen.scrollTop - screen.clientHeight < 80;
    for (const piece of pending) {
        if (piece.element) log.append(piece.element);
        if (piece.text) drawText(piece);
        else openBlock = null;
    }
    pending = [];
    dropOldest();
    if (follows) scrollToEnd();
}

export function scrollToEnd() {
    screen.scrollTop = screen.scrollHeight;
}

/** @param {Piece} piece */
function add(piece) {
    if (pending.length === 0) setTimeout(draw, 16);
    const last = pending[pending.length - 1];
    if (last && last.text && piece.text && last.kind === piece.kind) last.text += piece.text;
    else pending.push(piece);
    if (last && last.text.length > 2 * MOST_CHARACTERS) last.text = last.text.slice(-MOST_CHARACTERS - 1);
}

/** @param {"output" | "warning" | "error"} kind @param {string} text */
export function write(kind, text) {
    if (text) add({ kind, text });
}

export function freshLine() {
    add({ kind: "", text: "" });
}

/** @param {string} text */
export function note(text) {
    freshLine();
    add({ kind: "note", text });
    freshLine();
}

/** @param {HTMLElement} element */
export function show(element) {
    add({ kind: "", text: "", element });
}

/** @param {string} prompt @param {string} text @param {boolean} isCode */
export function echo(prompt, text, isCode) {
    const code = make("code", {}, text);
    if (isCode) CodeMirror.runMode(text, "tsr", code);
    show(make("div", { className: "entry" }, make("span", { className: "prompt" }, prompt), code));
}

/**
 * The size is set beforehand, so that nothing moves when the picture arrives.
 * @param {string} svg
 */
export function picture(svg) {
    const [, width, height] = (svg.match(/<svg [^>]*width="(\d+)" height="(\d+)"/) || []).map(Number);
    const words = new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text");
    const labels = [...words].map((word) => String(word.textContent)).filter((word) => /\p{L}/u.test(word));
    const alt = ["A plot", ...labels.slice(0, 12)].join(", ");
    show(make("figure", {}, make("img", { src: svgAddress(svg), alt, width, height }),
        button("Save as SVG", () => download("plot.svg", svg))));
}

export function clear() {
    pending = [];
    openBlock = null;
    log.replaceChildren();
    byId("dropped").hidden = byId("welcome").hidden = true;
}

/**
 * The room for text, in characters. A hidden console is as wide as the page.
 * @returns {TsrWindow}
 */
export function measure() {
    const cell = byId("ruler").getBoundingClientRect();
    const width = log.clientWidth || innerWidth - 32, height = screen.clientHeight || innerHeight;
    return {
        columns: Math.max(20, Math.floor(width / (cell.width / 10)) - 1),
        rows: Math.max(24, Math.floor(height / cell.height)),
    };
}
