// What the worker uses of Emscripten's tsr.js, and what is in scope for the libraries pasted into it.

interface FileStatus {
    ino: number;
    mode: number;
    size: number;
    mtime: Date;
}

interface EmscriptenFiles {
    ErrnoError: ErrorConstructor;
    chdir(path: string): void;
    isDir(mode: number): boolean;
    lstat(path: string): FileStatus;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    writeFile(path: string, contents: Uint8Array | string): void;
}

type HostFunction =
    | "free" | "host_open" | "host_interrupt_flag" | "host_resize" | "host_prompt"
    | "host_continuation" | "host_complete" | "host_enter" | "host_run" | "host_load"
    | "host_learn" | "host_list_lessons";

type TsrModule = Record<`_${HostFunction}`, (...values: number[]) => number> & {
    FS: EmscriptenFiles;
    allocateUTF8(text: string): number;
    UTF8ToString(address: number): string;
    send(kind: TsrOutput | "reply", bytes: Uint8Array): void;
    ask(question: TsrQuestion, text: string): string | null;
};

declare function createTsr(
    settings: Pick<TsrModule, "send" | "ask"> & { wasmBinary: Uint8Array; wasmMemory: WebAssembly.Memory },
): Promise<TsrModule>;

declare const Module: TsrModule;
declare const HEAPU8: Uint8Array;
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare function allocateUTF8(text: string): number;
declare function UTF8ToString<Text extends string>(address: number): Text;
