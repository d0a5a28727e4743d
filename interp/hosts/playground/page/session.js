// What the user asks of the interpreter, and what the page does with each of its messages.
import { button, byId, download, make, svgAddress } from "./dom.js";
import { Interpreter } from "./interpreter.js";
import { listFiles, listLessons, parseLessons, showPanel } from "./panels.js";
import * as prompt from "./prompt.js";
import { keep, recall } from "./storage.js";
import * as transcript from "./transcript.js";

const MOST_DOWNLOADS = 3, PATIENCE = 2000;
const NEEDS_ISOLATION = "needs this page to be served by HTTPS or from localhost, in a tab of its own";

/** @type {Interpreter} */
let interpreter;

/**
 * Work is done in the order in which it was asked for.
 * @type {Promise<unknown>}
 */
let turn = Promise.resolve();

/** Counts the presses of Stop, each of which drops the work that was waiting. */
let stops = 0;

let isRunning = false, stopTimer = 0, promptText = "tsr> ", lessonKey = "";

/** @type {TsrQuestion} */
let question = "line";

/** @param {string} text */
function note(text) {
    transcript.freshLine();
    transcript.write("note", text);
    transcript.freshLine();
}

function asksUser() {
    return interpreter.isAsking && question !== "png";
}

function showState() {
    const state = asksUser() ? "asking" : isRunning ? "running" : "ready";
    document.body.dataset.state = state;
    /** @type {HTMLButtonElement} */ (byId("stop")).disabled = !isRunning;
    if (state !== "asking") prompt.setLabel(promptText);
    byId("lesson-bar").hidden = promptText !== "answer> ";
    if (isRunning) return;
    clearTimeout(stopTimer);
    byId("stuck").hidden = true;
    byId("progress").replaceChildren();
}

/** @param {() => Promise<unknown>} work @returns {Promise<unknown>} */
function inTurn(work) {
    const stopsBefore = stops;
    return (turn = turn.then(() => stops === stopsBefore && work()));
}

/** @param {TsrRequest} request */
async function perform(request) {
    const wasInLesson = !byId("lesson-bar").hidden;
    showPanel("console");
    isRunning = true;
    showState();
    transcript.draw();
    transcript.scrollToEnd();
    await interpreter.request(request);
    if (wasInLesson || request.kind === "learn") await refreshLessons();
    isRunning = false;
    showState();
    transcript.draw();
}

// ---- Entries and scripts

/**
 * Gives an unfinished entry back to the prompt, with a new line.
 * @param {string} entry
 */
async function isWhole(entry) {
    const blanks = Number(await interpreter.inquire({ kind: "continuation", text: entry }) || -1);
    if (blanks >= 0) prompt.putBack(`${entry}\n${" ".repeat(blanks)}`);
    else prompt.remember(entry.trimEnd());
    return blanks < 0;
}

/** @param {string | null} text */
export function answer(text) {
    if (!asksUser()) return;
    transcript.echo(prompt.label(), text || "", question === "entry");
    interpreter.answer(text);
    showState();
}

/** @param {string} entry */
function runEntry(entry) {
    transcript.echo(promptText, entry.trimEnd(), true);
    return perform({ kind: "enter", text: entry });
}

/**
 * What the user has typed at the prompt.
 * @param {string} text
 */
export async function submit(text) {
    if (!asksUser()) await inTurn(async () => await isWhole(text) && runEntry(text));
    else if (question === "line" || await isWhole(text)) answer(text);
}

/**
 * Code from elsewhere on the page.
 * @param {string} entry
 */
export function enter(entry) {
    prompt.remember(entry);
    if (asksUser()) answer(entry);
    else inTurn(() => runEntry(entry));
}

/** @param {string} text */
export function lookUp(text) {
    const cannot = interpreter.isAsking ? question !== "entry" : isRunning;
    return cannot ? Promise.resolve("") : interpreter.inquire({ kind: "complete", text });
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

export function stop() {
    if (!isRunning) return;
    stops++;
    if (asksUser()) transcript.echo(prompt.label(), "", false);
    if (!interpreter.interrupt()) return restart(`Stopped. Keeping the variables ${NEEDS_ISOLATION}.`);
    showState();
    clearTimeout(stopTimer);
    stopTimer = setTimeout(() => (byId("stuck").hidden = false), PATIENCE);
}

// ---- Lessons

function progress() {
    return recall("progress") || "tsr-progress 1\n";
}

async function refreshLessons() {
    const lessons = parseLessons(await interpreter.request({ kind: "lessons", progress: progress() }));
    if (lessons.length) listLessons(lessons, promptText === "answer> " ? lessonKey : "", learn);
    return lessons;
}

/** @param {string} choice */
export function learn(choice) {
    stop();
    inTurn(async () => {
        transcript.clear();
        lessonKey = choice;
        await perform({ kind: "learn", choice, progress: progress() });
        prompt.focus();
    });
}

/** @param {string} finished */
async function offerNextLesson(finished) {
    const lessons = await refreshLessons(), at = lessons.findIndex(({ key }) => key === finished);
    const next = lessons.find(({ solved, tasks }, index) => index > at && solved < tasks);
    if (at >= 0 && next) transcript.show(make("p", {}, button(`Next lesson: ${next.title}`, () => learn(next.key))));
}

// ---- Files

/**
 * They are given again to an interpreter that starts afresh.
 * @type {Map<string, ArrayBuffer>}
 */
const givenFiles = new Map();

/** @param {string} name @param {ArrayBuffer} bytes */
export function store(name, bytes) {
    givenFiles.set(name, bytes);
    return inTurn(() => interpreter.request({ kind: "store", name, bytes }));
}

/** @param {string} name */
export function load(name) {
    return inTurn(() => perform({ kind: "load", name }));
}

/** @param {string} name */
function fetchFile(name) {
    interpreter.inquire({ kind: "fetch", name });
}

/** @param {string[]} names */
function offerSaved(names) {
    if (names.length <= MOST_DOWNLOADS) names.forEach(fetchFile);
    else note(`${names.length} files were saved. Download those that you want from Files.`);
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

// ---- The interpreter's messages

/** @param {TsrMessage & { kind: "ask" }} message */
async function ask(message) {
    if (!interpreter.isAsking) return note(`${message.question === "png" ? "A PNG" : "Input"} ${NEEDS_ISOLATION}.`);
    question = message.question;
    if (question === "png") return interpreter.answer(await renderPng(message.text).catch(() => null));
    prompt.setLabel(message.text);
    showState();
    transcript.draw();
    prompt.focus();
}

/**
 * The user gets at least as long to press Stop as the drawing took.
 * @param {Interpreter} paused
 */
function catchUp(paused) {
    if (document.hidden) return paused.resume(); // Its timers crawl.
    const began = performance.now();
    transcript.draw();
    setTimeout(() => paused.resume(), performance.now() - began);
}

/** @param {string} cause */
function recover(cause) {
    transcript.write("error", `tsr: error: ${cause}\n`);
    if (document.body.dataset.state === "starting") return note("tsr could not start in this browser.");
    restart("tsr has started again, without its variables.");
}

/** @param {TsrMessage} message */
function listen(message) {
    switch (message.kind) {
    case "output": case "warning": case "error": return transcript.write(message.kind, message.text);
    case "fresh-line": return transcript.freshLine();
    case "picture": return transcript.picture(message.text);
    case "progress": return byId("progress").replaceChildren(message.text);
    case "typed": return transcript.echo(promptText === "answer> " ? "tsr> " : promptText, message.text, true);
    case "solved": return keep("progress", progress() + message.text);
    case "finished": return offerNextLesson(message.text);
    case "paused": return catchUp(interpreter);
    case "ask": return ask(message);
    case "files": return listFiles(message.files, fetchFile), offerSaved(message.saved);
    case "download": return download(message.name, message.bytes);
    case "done": return (promptText = message.prompt);
    case "crashed": return recover(message.text);
    }
}

export function start() {
    document.body.dataset.state = "starting";
    promptText = "tsr> ";
    interpreter = new Interpreter(listen, transcript.measure);
    givenFiles.forEach((bytes, name) => interpreter.request({ kind: "store", name, bytes }));
    turn = turn.then(refreshLessons).then(showState);
}

/** @param {string} why */
export function restart(why) {
    stops++;
    interpreter.end();
    note(why);
    start();
}
