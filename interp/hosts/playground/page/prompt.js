// The line that the user types at: its keys, its history and the list of completions.
import { button, byId } from "./dom.js";
import { keep, recall } from "./storage.js";
import { scrollToEnd } from "./transcript.js";

const MOST_HISTORY = 200, MOST_CHOICES = 48;

const field = /** @type {HTMLTextAreaElement} */ (byId("entry"));

/** How many entries back the one in the field is, and what was being typed before the first. */
let stepsBack = 0, draft = "";

/** @returns {string[]} */
function pastEntries() {
    return JSON.parse(recall("history") || "[]");
}

/** @param {string} entry */
export function remember(entry) {
    const others = pastEntries().filter((past) => past !== entry);
    stepsBack = 0;
    if (entry.trim() && entry.length < 5000)
        keep("history", JSON.stringify([entry, ...others].slice(0, MOST_HISTORY)));
}

function fitField() {
    field.style.height = "0";
    field.style.height = `${field.scrollHeight}px`;
    byId("choices").replaceChildren();
    scrollToEnd();
}

/** @param {string} text @param {number} start @param {number} end */
function replace(text, start, end) {
    field.setRangeText(text, start, end, "end");
    fitField();
}

/** @param {string} text */
function setText(text) {
    replace(text, 0, field.value.length);
}

/**
 * Gives an entry back, ahead of whatever has been typed since.
 * @param {string} text
 */
export function putBack(text) {
    setText(text + field.value);
}

/** @param {string} text */
export function setLabel(text) {
    byId("prompt-label").textContent = text;
}

export function label() {
    return String(byId("prompt-label").textContent);
}

export function focus() {
    field.focus();
}

/** @param {number} step */
function browse(step) {
    const entries = [stepsBack === 0 ? field.value : draft, ...pastEntries()];
    if (!(stepsBack + step in entries)) return;
    draft = entries[0];
    stepsBack += step;
    setText(entries[stepsBack]);
}

/** @param {string[]} words */
function commonStart(words) {
    const characters = [...words[0]];
    while (!words.every((word) => word.startsWith(characters.join("")))) characters.pop();
    return characters.join("");
}

/** @param {(text: string) => Promise<string>} lookUp */
async function complete(lookUp) {
    const text = field.value, end = field.selectionStart;
    const [typed, ...words] = (await lookUp(text.slice(0, end))).split("\n");
    if (field.value !== text || words.length === 0) return;
    const start = end - typed.length, common = commonStart(words);
    replace(common, start, end);
    if (words.length === 1) return;
    const choices = words.slice(0, MOST_CHOICES).map((word) => button(word, () => {
        replace(word, start, start + common.length);
        focus();
    }));
    choices.forEach((choice) => (choice.tabIndex = -1));
    const rest = words.length - choices.length;
    byId("choices").replaceChildren(...choices, rest > 0 ? `and ${rest} more` : "");
    scrollToEnd();
}

/**
 * @typedef {object} Actions
 * @property {(entry: string) => void} submit
 * @property {(text: string) => Promise<string>} lookUp
 * @property {() => void} stop
 * @property {() => void} endInput
 * @property {() => void} clear
 */

/**
 * What a key does here, if anything. Tab moves the focus on unless there is a word to complete.
 * @param {KeyboardEvent} event
 * @param {Actions} actions
 */
function actionFor(event, actions) {
    const { value, selectionStart: start, selectionEnd: end } = field;
    const key = (event.ctrlKey ? "Ctrl-" : "") + (event.shiftKey && event.key.length > 1 ? "Shift-" : "") + event.key;
    if (event.isComposing || event.altKey || event.metaKey) return null;
    if (key === "Enter") return () => (setText(""), actions.submit(value));
    if (key === "Tab" && /\S$/.test(value.slice(0, start))) return () => complete(actions.lookUp);
    if (key === "Tab" && /\n *$/.test(value.slice(0, start))) return () => replace("    ", start, end);
    if (key === "}" && /\n {4,}$/.test(value.slice(0, start))) return () => replace("}", start - 4, end);
    if (key === "ArrowUp" && !value.slice(0, start).includes("\n")) return () => browse(1);
    if (key === "ArrowDown" && !value.slice(end).includes("\n")) return () => browse(-1);
    if (key === "Ctrl-c" && start === end && !String(getSelection())) return () => (setText(""), actions.stop());
    if (key === "Ctrl-d" && value === "") return actions.endInput;
    if (key === "Ctrl-l") return actions.clear;
    return null;
}

/** @param {Actions} actions */
export function openPrompt(actions) {
    field.addEventListener("input", fitField);
    field.addEventListener("keydown", (event) => {
        const action = actionFor(event, actions);
        if (!action) return;
        event.preventDefault();
        action();
    });
    byId("screen").addEventListener("click", (event) => {
        const isOnControl = /** @type {Element} */ (event.target).closest("button, a, img");
        if (!isOnControl && !String(getSelection())) field.focus({ preventScroll: true });
    });
}
