// Starts the page, and ties its controls to what they do.
import { byId, toast } from "./dom.js";
import { currentScript, linkToScript, openEditor, openLink, ownScripts } from "./editor.js";
import { enter, openEntries } from "./entries.js";
import { openFiles } from "./files.js";
import { learnFirst, openLessons } from "./lessons.js";
import * as prompt from "./prompt.js";
import * as session from "./session.js";
import { keep, recall } from "./storage.js";
import { openTabs, showPanel } from "./tabs.js";
import * as transcript from "./transcript.js";

/** Whether the page is about to load again, through isolation.js. It tries only once in a row. */
async function isolate() {
    try {
        const hasTried = sessionStorage.getItem("tsr:isolating") !== null;
        sessionStorage.removeItem("tsr:isolating");
        if (crossOriginIsolated || hasTried || top !== self) return false;
        await navigator.serviceWorker.register("isolation.js");
        await navigator.serviceWorker.ready;
        sessionStorage.setItem("tsr:isolating", "");
        location.reload();
        return true;
    } catch (error) {
        return false; // Plain HTTP has no service workers.
    }
}

function run() {
    session.run({ kind: "run", ...currentScript(), scripts: ownScripts() });
}

async function share() {
    const link = linkToScript();
    try {
        await navigator.clipboard.writeText(link);
        toast("Copied a link that holds this script.");
    } catch (error) {
        window.prompt("This link holds the script:", link);
    }
}

/** The theme follows the system's until it is switched. */
function openLooks() {
    const root = document.documentElement, system = matchMedia("(prefers-color-scheme: dark)");
    const apply = () => {
        root.dataset.theme = recall("theme") || (system.matches ? "dark" : "light");
        root.style.setProperty("--zoom", recall("zoom") || "1");
        dispatchEvent(new Event("resize")); // For CodeMirror, which then measures its text again.
    };
    const zoom = (/** @type {number} */ step) => {
        keep("zoom", String(Math.min(2.5, Math.max(0.75, Number(recall("zoom") || 1) + step))));
        apply();
    };
    byId("theme").onclick = () => (keep("theme", root.dataset.theme === "dark" ? "light" : "dark"), apply());
    byId("smaller").onclick = () => zoom(-0.125);
    byId("larger").onclick = () => zoom(0.125);
    system.onchange = apply;
    apply();
}

function openControls() {
    byId("run").onclick = run;
    byId("stop").onclick = () => (session.stop(), prompt.focus());
    byId("share").onclick = share;
    byId("clear").onclick = transcript.clear;
    byId("restart").onclick = byId("force").onclick = () => session.restart("Restarted, with no variables.");
    byId("first-lesson").onclick = () => (showPanel("lessons"), learnFirst());
    for (const element of document.querySelectorAll("[data-entry]")) {
        element.addEventListener("click", () => {
            const command = element.getAttribute("data-entry");
            if (!command) prompt.remember(String(element.textContent));
            enter(command || String(element.textContent));
            if (matchMedia("(hover: hover)").matches) prompt.focus();
        });
    }
    addEventListener("keydown", (event) => {
        const isRun = event.key === "Enter" && (event.ctrlKey || event.metaKey);
        if (event.key === "Escape") session.stop();
        if (isRun) (event.preventDefault(), run());
    });
    addEventListener("hashchange", () => openLink() && showPanel("script"));
}

async function main() {
    openLooks();
    openTabs();
    if (await isolate()) return;
    openControls();
    openEntries();
    openFiles();
    openLessons();
    session.start();
    if (!location.hash.includes("code=")) {
        showPanel("console");
        if (matchMedia("(hover: hover)").matches) prompt.focus();
    }
    await openEditor(enter);
}

main();
