// The list of lessons, and the progress that the browser keeps.
import { button, byId, make } from "./dom.js";
import * as prompt from "./prompt.js";
import * as session from "./session.js";
import { keep, recall } from "./storage.js";
import * as transcript from "./transcript.js";

/** @typedef {{ key: string, solved: number, tasks: number, title: string }} Lesson */

let currentKey = "";

function progress() {
    return recall("progress") || "tsr-progress 1\n";
}

/** @param {string} choice A lesson's key, or the name of a file. */
export function learn(choice) {
    session.stop();
    session.inTurn(async () => {
        transcript.clear();
        currentKey = choice;
        await session.perform({ kind: "learn", choice, progress: progress() });
        if (matchMedia("(hover: hover)").matches) prompt.focus();
    });
}

function markCurrent() {
    const isInLesson = session.promptText === "answer> ";
    byId("lesson-bar").hidden = !isInLesson;
    for (const choice of byId("lesson-list").querySelectorAll("button"))
        choice.setAttribute("aria-current", String(isInLesson && choice.value === currentKey));
}

/** @param {Lesson} lesson @param {number} index */
function rowFor({ key, solved, tasks, title }, index) {
    const bar = make("progress", { max: tasks, value: solved });
    bar.setAttribute("aria-hidden", "true");
    const choice = make("button", { value: key, className: solved === tasks ? "done" : "", onclick: () => learn(key) },
        make("span", { className: "number" }, String(index + 1)),
        make("span", { className: "name" }, title), bar,
        make("span", { className: "detail" }, `${solved} of ${tasks}`));
    return make("li", {}, choice);
}

async function listLessons() {
    const lines = await session.interpreter.request({ kind: "lessons", progress: progress() });
    const lessons = lines.split("\n").filter(Boolean).map((line) => {
        const [key, solved, tasks, title] = line.split("\t");
        return { key, solved: Number(solved), tasks: Number(tasks), title };
    });
    if (lessons.length > 0) byId("lesson-list").replaceChildren(...lessons.map(rowFor));
    markCurrent();
    return lessons;
}

/** @param {string} finished */
async function offerNext(finished) {
    const lessons = await listLessons(), at = lessons.findIndex(({ key }) => key === finished);
    const next = at >= 0 && lessons.find(({ solved, tasks }, index) => index > at && solved < tasks);
    if (next) transcript.show(make("p", {}, button(`Next lesson: ${next.title}`, () => learn(next.key))));
}

export async function learnFirst() {
    learn((await listLessons())[0].key);
}

export function openLessons() {
    session.on("ready", listLessons);
    session.on("state", markCurrent);
    session.on("solved", ({ text }) => (keep("progress", progress() + text), listLessons()));
    session.on("finished", ({ text }) => offerNext(text));
}
