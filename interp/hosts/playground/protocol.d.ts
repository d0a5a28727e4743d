// What passes between the page and its worker. The page makes one request at a time, and the worker
// ends each with "done". While a program waits for an answer, requests go through the mailbox.

type TsrRequest =
    | { kind: "enter" | "continuation" | "complete"; text: string }
    | { kind: "run"; name: string; text: string; scripts: [name: string, text: string][] }
    | { kind: "learn"; choice: string; progress: string }
    | { kind: "lessons"; progress: string }
    | { kind: "store"; name: string; bytes: ArrayBuffer }
    | { kind: "load" | "fetch"; name: string }
    | { kind: "answer"; text: string | null };

interface TsrWindow {
    columns: number;
    rows: number;
}

/** What the interpreter sends as text. */
type TsrOutput =
    | "output" | "warning" | "error" | "picture" | "progress"
    | "fresh-line" // A value follows, which starts on a line of its own.
    | "typed" // An entry that the host makes for the user.
    | "solved" // A line for the stored progress.
    | "finished"; // The key of a lesson.

/** A line for input(), an entry for breakpoint(), or a PNG in base64 of "WIDTH HEIGHT SVG". */
type TsrQuestion = "line" | "entry" | "png";

interface TsrFile {
    name: string;
    size: number;
}

/** The mailbox has three int32s (is it full, its length, is the worker paused), and then JSON. */
interface TsrShared {
    mailbox: SharedArrayBuffer;
    interruptFlags: Int32Array[];
}

type TsrMessage =
    | { kind: TsrOutput; text: string }
    | { kind: "ready"; shared: TsrShared | null }
    | { kind: "paused" } // Until the page has caught up with the output.
    | { kind: "ask"; question: TsrQuestion; text: string }
    | { kind: "files"; files: TsrFile[]; saved: string[] }
    | { kind: "download"; name: string; bytes: Uint8Array }
    | { kind: "done"; reply: string; prompt: string }
    | { kind: "crashed"; text: string };
