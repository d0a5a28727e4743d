// Where typed text goes. As in a terminal, a line waits for the next prompt, which is the REPL's own
// or a program's question.
import * as prompt from "./prompt.js";
import * as session from "./session.js";
import * as transcript from "./transcript.js";

/** @type {string[]} */
const typedAhead = [];

let isTaking = false, asksForCode = false;

/**
 * An unfinished entry goes on in the next line that was typed, or else back to the prompt.
 * @param {string} entry
 */
async function isWhole(entry) {
    const blanks = Number(await session.interpreter.inquire({ kind: "continuation", text: entry }) || -1);
    const continued = `${entry}\n${" ".repeat(Math.max(blanks, 0))}`;
    if (blanks < 0) prompt.remember(entry.trimEnd());
    else if (typedAhead.length > 0) typedAhead[0] = continued + typedAhead[0];
    else prompt.putBack(continued);
    return blanks < 0;
}

/** @param {string | null} text */
function answer(text) {
    if (session.state !== "asking") return;
    transcript.echo(prompt.label(), text || "", asksForCode);
    session.interpreter.answer(text);
    session.setState("running");
}

/**
 * Sends code as it is. It ends when the code has begun to run, or has been dropped.
 * @param {string} entry
 */
export async function enter(entry) {
    if (session.state === "asking") return answer(entry);
    await new Promise((begin) => session.inTurn(() => {
        transcript.echo(session.promptText, entry.trimEnd(), true);
        begin(null);
        return session.perform({ kind: "enter", text: entry });
    }).then(begin));
}

async function takeTyped() {
    if (isTaking || typedAhead.length === 0 || session.state === "running") return;
    const text = String(typedAhead.shift());
    isTaking = true;
    if ((session.state === "asking" && !asksForCode) || await isWhole(text)) await enter(text);
    isTaking = false;
    takeTyped();
}

/** @param {string} text */
async function lookUp(text) {
    const takesCode = session.state === "ready" || (session.state === "asking" && asksForCode);
    return takesCode ? session.interpreter.inquire({ kind: "complete", text }) : "";
}

export function openEntries() {
    prompt.openPrompt({
        submit: (text) => (typedAhead.push(text), takeTyped()),
        lookUp,
        stop: session.stop,
        endInput: () => answer(null),
        clear: transcript.clear,
    });
    session.on("state", takeTyped);
    session.on("typed", ({ text }) => transcript.echo(session.promptText.replace("answer", "tsr"), text, true));
    session.on("stopped", () => {
        typedAhead.length = 0;
        if (session.state === "asking") transcript.echo(prompt.label(), "", false);
    });
    session.on("ask", ({ question, text }) => {
        if (question === "png" || !session.interpreter.isAsking) return;
        asksForCode = question === "entry";
        prompt.setLabel(text);
        session.setState("asking");
        prompt.focus();
    });
}
