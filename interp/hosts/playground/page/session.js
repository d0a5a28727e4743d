// The interpreter's life: taking work in turn, stopping it, and starting again.
import { byId, make } from "./dom.js";
import { Interpreter } from "./interpreter.js";
import * as prompt from "./prompt.js";
import { showPanel } from "./tabs.js";
import * as transcript from "./transcript.js";

const PATIENCE = 2000;
const NEEDS_ISOLATION = "needs this page to be served by HTTPS or from localhost, in a tab of its own";

/** @type {Interpreter} */
export let interpreter;

/** @typedef {"starting" | "ready" | "running" | "asking"} State */

/** @type {State} */
export let state = "starting";

export let promptText = "tsr> ";

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** Counts the presses of Stop, each of which drops the work that was waiting. */
let stops = 0;

let stopTimer = 0;

// ---- Events

/** @typedef {TsrMessage | { kind: "state" } | { kind: "stopped" }} SessionEvent */

const events = new EventTarget();

/**
 * @template {SessionEvent["kind"]} Kind
 * @param {Kind} kind
 * @param {(event: SessionEvent & { kind: Kind }) => unknown} listener
 */
export function on(kind, listener) {
    events.addEventListener(kind, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {SessionEvent} detail */
function announce(detail) {
    events.dispatchEvent(new CustomEvent(detail.kind, { detail }));
}

/** @param {State} next */
export function setState(next) {
    document.body.dataset.state = state = next;
    const isBusy = state === "running" || state === "asking";
    /** @type {HTMLButtonElement} */ (byId("stop")).disabled = !isBusy;
    if (state !== "asking") prompt.setLabel(promptText);
    if (state !== "running") {
        clearTimeout(stopTimer);
        byId("stuck").hidden = true;
        byId("progress").replaceChildren();
    }
    transcript.draw();
    announce({ kind: "state" });
}

// ---- Work

/**
 * @param {() => unknown} work
 * @returns {Promise<unknown>}
 */
export function inTurn(work) {
    const stopsBefore = stops;
    return (turn = turn.then(() => stops === stopsBefore && work()));
}

/**
 * A request that runs code. Call it in turn.
 * @param {TsrRequest} request
 */
export async function perform(request) {
    const asked = interpreter;
    showPanel("console");
    setState("running");
    transcript.scrollToEnd();
    await asked.request(request);
    if (!asked.isEnded) setState("ready");
}

/**
 * A program that is still running gives way.
 * @param {TsrRequest & { kind: "run" }} request
 */
export function run(request) {
    stop();
    inTurn(() => {
        byId("welcome").hidden = true;
        transcript.show(make("div", { className: "heading" }, request.name));
        return perform(request);
    });
}

function dropWaitingWork() {
    stops++;
    announce({ kind: "stopped" });
}

export function stop() {
    if (state !== "running" && state !== "asking") return;
    dropWaitingWork();
    if (!interpreter.interrupt()) return restart(`Stopped. Keeping the variables ${NEEDS_ISOLATION}.`);
    setState("running");
    clearTimeout(stopTimer);
    stopTimer = setTimeout(() => (byId("stuck").hidden = false), PATIENCE);
}

export function start() {
    promptText = "tsr> ";
    interpreter = new Interpreter(announce, transcript.measure);
    setState("starting");
    const started = interpreter, isReady = started.queue;
    turn = turn.then(() => isReady).then(() => started.isEnded || setState("ready"));
}

/** @param {string} why */
export function restart(why) {
    dropWaitingWork();
    interpreter.end();
    transcript.note(why);
    start();
}

// ---- The interpreter's messages

for (const kind of /** @type {const} */ (["output", "warning", "error"]))
    on(kind, ({ text }) => transcript.write(kind, text));

on("fresh-line", transcript.freshLine);
on("picture", ({ text }) => transcript.picture(text));
on("progress", ({ text }) => byId("progress").replaceChildren(text));
on("done", (done) => (promptText = done.prompt));

on("ask", ({ question }) => {
    if (!interpreter.isAsking) transcript.note(`${question === "png" ? "A PNG" : "Input"} ${NEEDS_ISOLATION}.`);
});

// The user gets at least as long to press Stop as the drawing took. A hidden page's timers crawl.
on("paused", () => {
    const paused = interpreter, began = performance.now();
    if (document.hidden) return paused.resume();
    transcript.draw();
    setTimeout(() => paused.resume(), performance.now() - began);
});

on("crashed", ({ text }) => {
    transcript.write("error", `tsr: error: ${text}\n`);
    if (state === "starting") transcript.note("tsr could not start. Restart tries again.");
    else restart("tsr has started again, without its variables.");
});
