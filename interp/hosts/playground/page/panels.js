// The tabs, and the lists of lessons and files.
import { button, byId, make } from "./dom.js";

const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
const narrow = matchMedia("(max-width: 760px)");

/**
 * Only a narrow page has a tab for the console; a wide one always shows it.
 * @param {string} name
 */
export function showPanel(name) {
    if (name === "console" && !narrow.matches) return;
    document.body.dataset.panel = name;
    for (const tab of tabs) {
        const isChosen = tab.id === `${name}-tab`;
        tab.setAttribute("aria-selected", String(isChosen));
        tab.tabIndex = isChosen ? 0 : -1;
    }
}

export function openTabs() {
    for (const tab of tabs) {
        tab.onclick = () => showPanel(String(tab.getAttribute("aria-controls")));
        tab.onkeydown = (event) => {
            const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
            if (!step) return;
            const shown = tabs.filter((other) => other.offsetParent);
            const next = shown[(shown.indexOf(tab) + step + shown.length) % shown.length];
            next.click();
            next.focus();
        };
    }
    narrow.onchange = () => document.body.dataset.panel === "console" && showPanel("script");
    showPanel("script");
}

/** @typedef {{ key: string, solved: number, tasks: number, title: string }} Lesson */

/** @param {string} lines As host_list_lessons sends them. @returns {Lesson[]} */
export function parseLessons(lines) {
    return lines.split("\n").filter(Boolean).map((line) => {
        const [key, solved, tasks, title] = line.split("\t");
        return { key, solved: Number(solved), tasks: Number(tasks), title };
    });
}

/** @param {Lesson[]} lessons @param {string} current @param {(key: string) => void} start */
export function listLessons(lessons, current, start) {
    byId("lesson-list").replaceChildren(...lessons.map(({ key, solved, tasks, title }, index) => {
        const choice = button("", () => start(key));
        choice.className = solved === tasks ? "done" : "";
        choice.setAttribute("aria-current", String(key === current));
        const bar = make("progress", { max: tasks, value: solved });
        bar.setAttribute("aria-hidden", "true");
        choice.append(make("span", { className: "number" }, String(index + 1)),
            make("span", { className: "name" }, title), bar,
            make("span", { className: "detail" }, `${solved} of ${tasks}`));
        return make("li", {}, choice);
    }));
}

/** @param {number} bytes */
function sizeText(bytes) {
    const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
    return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toFixed(1)} ${" kMG"[power]}B`;
}

let listedFiles = "";

/** @param {TsrFile[]} files @param {(name: string) => void} fetchFile */
export function listFiles(files, fetchFile) {
    if (listedFiles === JSON.stringify(files)) return;
    listedFiles = JSON.stringify(files);
    byId("file-count").textContent = files.length ? String(files.length) : "";
    byId("file-list").replaceChildren(...files.slice(0, 1000).map(({ name, size }) => {
        const save = button("Download", () => fetchFile(name));
        save.setAttribute("aria-label", `Download ${name}`);
        return make("li", {}, make("span", { className: "name" }, name),
            make("span", { className: "detail" }, sizeText(size)), save);
    }));
}

/**
 * Takes files that are dropped anywhere on the page, or chosen.
 * @param {(file: File) => Promise<void>} take
 */
export function acceptFiles(take) {
    const picker = /** @type {HTMLInputElement} */ (byId("file-picker"));
    const takeAll = async (/** @type {File[]} */ files) => {
        for (const file of files) await take(file);
    };
    byId("choose-files").onclick = () => picker.click();
    picker.onchange = () => takeAll([...picker.files || []]).then(() => (picker.value = ""));
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
        // Before CodeMirror, which would paste the file in.
        addEventListener(type, (event) => {
            if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
            event.preventDefault();
            event.stopPropagation();
            byId("drop-zone").hidden = type !== "dragover";
            if (type === "drop") takeAll([...event.dataTransfer.files]);
        }, true);
    }
}
