// The script editor. An example or a linked program is only on show: the first edit makes a script
// of the user's own from it, so neither ever replaces their work.
import { byId, make, toast } from "./dom.js";
import { keep, keysUnder, recall } from "./storage.js";

const FIRST_NAME = "script.tsr", FIRST_SCRIPT = `# Press Run, or Ctrl+Enter.
# NumPy scripts run here too.

t = linspace(0, 12, 300)
wave = exp(-t / 5) * sin(3 * t)

peaks = find_peaks(wave)[0]
print("peaks at", round(t[peaks], 2))

plot(t, wave, title="A damped wave")
`;

/** @typedef {{ origin: "own" | "example" | "link", name: string }} Source */

const chooser = /** @type {HTMLSelectElement} */ (byId("scripts"));

const LANGUAGE = { name: "python", extra_keywords: ["fn"], operators: /^([-+*/%&|^<>=!~@]+|\.\.\.)/ };
CodeMirror.defineMIME("tsr", LANGUAGE);

const editor = CodeMirror(byId("editor"), {
    mode: "tsr",
    lineNumbers: true,
    matchBrackets: true,
    indentUnit: 4,
    smartIndent: false,
    screenReaderLabel: "Script. Escape and then Tab leaves it.",
});

/** @type {Source} */
let source = { origin: "own", name: FIRST_NAME };

/**
 * Each example's name, and its first words.
 * @type {string[][]}
 */
let examples = [];

/** @returns {[string, string][]} */
export function ownScripts() {
    return keysUnder("script/").map((name) => [name, String(recall(`script/${name}`))]);
}

export function currentScript() {
    return { name: source.name, text: editor.getValue() };
}

function listScripts() {
    const own = new Set([FIRST_NAME, ...keysUnder("script/"), ...source.origin === "own" ? [source.name] : []]);
    /** @type {(label: string, origin: string, rows: string[][]) => HTMLElement} */
    const group = (label, origin, rows) => make("optgroup", { label }, ...rows.map(([name, title = ""]) =>
        make("option", { value: `${origin}/${name}`, title }, name)));
    chooser.replaceChildren(
        ...source.origin === "link" ? [group("From the link", "link", [[source.name]])] : [],
        group("Your scripts", "own", [...own].map((name) => [name])),
        group("Examples", "example", examples));
    chooser.value = `${source.origin}/${source.name}`;
}

/** @param {Source} next */
function setSource(next) {
    source = next;
    byId("link-notice").hidden = next.origin !== "link";
    if (next.origin !== "link") {
        keep("open", `${next.origin}/${next.name}`);
        history.replaceState(null, "", location.pathname + location.search);
    }
    listScripts();
}

/** @param {Source} next @param {string} text */
function present(next, text) {
    editor.swapDoc(new CodeMirror.Doc(text, "tsr"));
    setSource(next);
}

/** @param {string} place As the chooser has it. */
async function open(place) {
    const [origin, name] = place.split("/");
    if (origin === "own") {
        const text = recall(`script/${name}`);
        return present({ origin, name }, text === null && name === FIRST_NAME ? FIRST_SCRIPT : text || "");
    }
    const response = await fetch(`examples/${encodeURIComponent(name)}`).catch(() => null);
    if (response && response.ok) return present({ origin: "example", name }, await response.text());
    toast(`The server did not give ${name}.`);
    listScripts();
}

/** @param {string} wanted */
function freeName(wanted) {
    const taken = [FIRST_NAME, ...keysUnder("script/")];
    let name = wanted;
    for (let number = 2; taken.includes(name); number++) name = wanted.replace(/\.\w+$/, `_${number}$&`);
    return name;
}

function keepEdit() {
    if (source.origin !== "own") setSource({ origin: "own", name: freeName(source.name) });
    const text = editor.getValue();
    keep(`script/${source.name}`, text || source.name === FIRST_NAME ? text : null);
}

/** @param {string} wanted @param {string} text */
export function addScript(wanted, text) {
    const lines = text.replace(/\r\n?/g, "\n");
    const name = recall(`script/${wanted}`) === lines ? wanted : freeName(wanted);
    keep(`script/${name}`, lines);
    present({ origin: "own", name }, lines);
}

// ---- Links

/** The program is after the #, which browsers do not send to a server. */
export function linkToScript() {
    const fields = new URLSearchParams({ name: source.name, code: editor.getValue() });
    return `${location.href.split("#")[0]}#${fields}`;
}

export function openLink() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const name = fields.get("name") || "", code = fields.get("code");
    if (code === null) return false;
    present({ origin: "link", name: /^[\p{L}\p{N}_ -]{1,60}\.(tsr|py)$/u.test(name) ? name : "linked.tsr" }, code);
    return true;
}

// ---- Keys

function breakLine() {
    const cursor = editor.getCursor("from"), before = editor.getLine(cursor.line).slice(0, cursor.ch);
    const opensBlock = /^[^#]*[{[(:]\s*$/.test(before);
    editor.replaceSelection(`\n${before.replace(/\S.*/, "")}${opensBlock ? "    " : ""}`);
}

function closeBlock() {
    const { line } = editor.getCursor();
    if (!editor.somethingSelected() && /^ +$/.test(editor.getLine(line))) editor.indentLine(line, "subtract");
    return CodeMirror.Pass;
}

/** The selection, or else the cursor's line, which the cursor then leaves. */
function takeLines() {
    if (editor.somethingSelected()) return editor.getSelection();
    const { line } = editor.getCursor();
    editor.setCursor(line + 1, 0);
    return editor.getLine(line);
}

/** @param {(entry: string) => void} enter Sends code to the prompt. */
export async function openEditor(enter) {
    editor.setOption("extraKeys", {
        "Enter": breakLine,
        "'}'": closeBlock,
        "Tab": () => editor.somethingSelected() ? editor.execCommand("indentMore") : editor.replaceSelection("    "),
        "Shift-Tab": "indentLess",
        "Shift-Enter": () => enter(takeLines()),
        "Ctrl-/": "toggleComment",
        "Cmd-/": "toggleComment",
        "Esc": () => byId("editor-exit").focus(),
    });
    editor.on("change", keepEdit);
    new ResizeObserver(() => editor.refresh()).observe(byId("editor"));
    chooser.onchange = () => open(chooser.value);
    const isLinked = openLink();
    if (!isLinked) await open(recall("open") || `own/${FIRST_NAME}`);
    const index = await fetch("examples/index.txt").then((response) => response.ok ? response.text() : "", () => "");
    examples = [...index.matchAll(/^(.*?):# (.*)$/gm)].map((match) => match.slice(1));
    listScripts();
}
