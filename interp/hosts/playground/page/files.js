// Files that come to the page, and those that programs save.
import { button, byId, download, make, svgAddress, toast } from "./dom.js";
import { addScript } from "./editor.js";
import { learn } from "./lessons.js";
import * as session from "./session.js";
import { showPanel } from "./tabs.js";
import * as transcript from "./transcript.js";

const LARGEST_FILE = 500e6, LARGEST_SCRIPT = 1e6, MOST_DOWNLOADS = 3, MOST_LISTED = 1000;

// ---- Coming in

/**
 * They are given again to an interpreter that starts afresh.
 * @type {Map<string, ArrayBuffer>}
 */
const givenFiles = new Map();

/** @param {ArrayBuffer} bytes @param {string} name */
function store(bytes, name) {
    return session.interpreter.request({ kind: "store", name, bytes });
}

/** @param {File} file */
async function takeFile(file) {
    const { name } = file, isScript = /\.(tsr|py)$/i.test(name), limit = isScript ? LARGEST_SCRIPT : LARGEST_FILE;
    if (file.size > limit) return toast(`${name} is larger than the ${limit / 1e6} MB that the page takes.`);
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return toast(`${name} cannot be read. Is it a folder?`);
    if (isScript) return addScript(name, new TextDecoder().decode(bytes)), showPanel("script");
    if (session.state === "running" || session.state === "asking") toast(`${name} is loaded once the program ends.`);
    givenFiles.set(name, bytes);
    await store(bytes, name);
    if (/\.lesson$/i.test(name)) learn(name);
    else await session.inTurn(() => session.perform({ kind: "load", name }));
}

/** @param {File[]} files */
async function takeFiles(files) {
    for (const file of files) await takeFile(file);
}

/** @param {DragEvent} event */
function followDrag(event) {
    if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // CodeMirror would paste the file in.
    byId("drop-zone").hidden = event.type !== "dragover";
    if (event.type === "drop") takeFiles([...event.dataTransfer.files]);
}

// ---- Going out

/** @param {string} name */
function fetchFile(name) {
    session.interpreter.inquire({ kind: "fetch", name });
}

/** @param {TsrFile} file */
function rowFor({ name, size }) {
    const power = Math.min(3, Math.floor(Math.log10(Math.max(size, 1)) / 3));
    const amount = power === 0 ? `${size} B` : `${(size / 1000 ** power).toFixed(1)} ${" kMG"[power]}B`;
    const save = button("Download", () => fetchFile(name));
    save.setAttribute("aria-label", `Download ${name}`);
    return make("li", {},
        make("span", { className: "name" }, name), make("span", { className: "detail" }, amount), save);
}

let listed = "";

/** @param {TsrMessage & { kind: "files" }} survey */
function listFiles({ files, saved }) {
    if (saved.length <= MOST_DOWNLOADS) saved.forEach(fetchFile);
    else transcript.note(`${saved.length} files were saved. Download those that you want from Files.`);
    if (listed === JSON.stringify(files)) return;
    listed = JSON.stringify(files);
    byId("file-count").textContent = files.length ? String(files.length) : "";
    byId("file-list").replaceChildren(...files.slice(0, MOST_LISTED).map(rowFor));
}

/** @param {string} sizeAndSvg */
async function renderPng(sizeAndSvg) {
    const [size, width, height] = sizeAndSvg.match(/^(\d+) (\d+) /) || [""];
    const image = make("img", { src: svgAddress(sizeAndSvg.slice(size.length)) });
    await image.decode();
    const canvas = make("canvas", { width: Number(width), height: Number(height) });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL().split(",")[1] || null;
}

export function openFiles() {
    const picker = /** @type {HTMLInputElement} */ (byId("file-picker"));
    byId("choose-files").onclick = () => picker.click();
    picker.onchange = () => (takeFiles([...picker.files || []]), (picker.value = ""));
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
        addEventListener(type, followDrag, true);
    session.on("ready", () => givenFiles.forEach(store));
    session.on("files", listFiles);
    session.on("download", ({ name, bytes }) => download(name, bytes));
    session.on("ask", async ({ question, text }) => {
        const asker = session.interpreter;
        if (question === "png") asker.answer(await renderPng(text).catch(() => null));
    });
}
