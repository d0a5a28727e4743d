// Runs the interpreter, away from the page's own thread. protocol.d.ts has the messages.
"use strict";

importScripts("tsr.js", "memory.js", "folder.js");

const MAILBOX_BYTES = 32 << 20;
const mailbox = self.crossOriginIsolated ? new SharedArrayBuffer(MAILBOX_BYTES) : null;

/** @type {TsrModule} */
let tsr;
let reply = "";

/** @param {TsrMessage} message */
function post(message) {
    self.postMessage(message);
}

// ---- From the interpreter

let costSincePause = 0;

/**
 * Holds a flood of output to what the page can draw, so that Stop still answers.
 * @param {number} cost
 */
function keepPace(cost) {
    costSincePause += cost;
    if (costSincePause < 1000) return;
    costSincePause = 0;
    if (mailbox) {
        const header = new Int32Array(mailbox, 0, 3);
        Atomics.store(header, 2, 1);
        post({ kind: "paused" });
        Atomics.wait(header, 2, 1);
    } else {
        for (const end = performance.now() + 100; performance.now() < end;) continue;
    }
}

/** @type {TsrModule["send"]} */
function send(kind, bytes) {
    const text = new TextDecoder().decode(bytes);
    if (kind === "reply") {
        reply = text;
    } else {
        post({ kind, text });
        keepPace(kind === "picture" ? 500 : 1 + bytes.length / 100);
    }
}

/** @param {SharedArrayBuffer} box @returns {TsrRequest & TsrWindow} */
function awaitRequest(box) {
    const header = new Int32Array(box, 0, 2);
    Atomics.wait(header, 0, 0);
    const json = new TextDecoder().decode(new Uint8Array(box, 12, header[1]).slice());
    Atomics.store(header, 0, 0);
    return JSON.parse(json);
}

/** @type {TsrModule["ask"]} */
function ask(question, text) {
    post({ kind: "ask", question, text });
    while (mailbox) {
        const request = awaitRequest(mailbox);
        if (request.kind === "answer") return request.text;
        serve(request);
    }
    return null;
}

// ---- From the page

/**
 * Calls a function of host.h with strings, which are too long for C's stack at times.
 * @param {(...addresses: number[]) => number} host
 * @param {string[]} strings
 */
function call(host, ...strings) {
    // A NUL would cut the text short. Its picture is a syntax error at the right place.
    const addresses = strings.map((text) => tsr.allocateUTF8(text.replaceAll("\0", "␀")));
    const result = host(...addresses);
    addresses.forEach((address) => tsr._free(address));
    return result;
}

/** @param {string} name */
function variableFor(name) {
    const words = name.split(".")[0].toLowerCase().match(/[\p{L}\p{N}]+/gu) || [];
    return words.slice(0, 3).join("_");
}

/** @param {TsrRequest} request */
function perform(request) {
    switch (request.kind) {
    case "enter": return call(tsr._host_enter, request.text);
    case "complete": return call(tsr._host_complete, request.text);
    case "continuation": return (reply = String(call(tsr._host_continuation, request.text)));
    case "learn": return call(tsr._host_learn, request.choice, request.progress);
    case "lessons": return call(tsr._host_list_lessons, request.progress);
    case "store": return storeFile(tsr.FS, request.name, new Uint8Array(request.bytes));
    case "load":
        return call(tsr._host_load, request.name, JSON.stringify(request.name), variableFor(request.name));
    case "fetch":
        return post({ kind: "download", name: request.name, bytes: readFile(tsr.FS, request.name) });
    case "run":
        request.scripts.forEach(([name, text]) => storeFile(tsr.FS, name, text));
        return call(tsr._host_run, request.name, request.text);
    }
}

/** @param {TsrRequest & TsrWindow} request */
function serve(request) {
    tsr._host_resize(request.columns, request.rows);
    try {
        perform(request);
    } catch (error) {
        if (!(error instanceof tsr.FS.ErrnoError)) throw error;
        post({ kind: "error", text: "tsr: error: that file is gone, or a folder has its name\n" });
    }
    post({ kind: "files", ...surveyFiles(tsr.FS) });
    post({ kind: "done", reply, prompt: tsr.UTF8ToString(tsr._host_prompt()) });
    reply = "";
}

/** @param {unknown} error */
function crash(error) {
    const isTooDeep = /call stack|recursion/.test(String(error));
    post({ kind: "crashed", text: isTooDeep ? "this is nested too deep for the browser" : String(error) });
}

async function start() {
    const response = await fetch("tsr.wasm");
    if (!response.ok) throw new Error(`the server has no tsr.wasm (status ${response.status})`);
    const wasmBinary = new Uint8Array(await response.arrayBuffer());
    const wasmMemory = memoryFor(wasmBinary, mailbox !== null);
    tsr = await createTsr({ wasmBinary, wasmMemory, send, ask });
    enterFolder(tsr.FS);
    if (!tsr._host_open()) throw new Error("out of memory");
    self.onmessage = (event) => {
        try {
            serve(event.data);
        } catch (error) {
            crash(error);
        }
    };
    const flag = (/** @type {number} */ which) =>
        new Int32Array(wasmMemory.buffer, tsr._host_interrupt_flag(which), 1);
    post({ kind: "ready", shared: mailbox && { mailbox, interruptFlags: [flag(0), flag(1)] } });
}

start().catch(crash);
