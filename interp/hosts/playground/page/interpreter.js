// The page's end of the worker.

export class Interpreter {
    /**
     * @param {(message: TsrMessage) => void} listen Hears every message.
     * @param {() => TsrWindow} measure
     */
    constructor(listen, measure) {
        this.listen = listen;
        this.measure = measure;
        /** @type {TsrShared | null} */
        this.shared = null;
        /**
         * The requests that are under way, the innermost last.
         * @type {((reply: string) => void)[]}
         */
        this.waiting = [];
        this.isAsking = false;
        this.isEnded = false;
        /** @type {Promise<unknown>} */
        this.queue = new Promise((resolve) => this.waiting.push(resolve));
        /** @type {Promise<unknown>} */
        this.mailboxQueue = Promise.resolve();
        this.worker = new Worker("worker.js");
        this.worker.onmessage = (event) => this.receive(event.data);
        this.worker.onerror = (event) =>
            this.receive({ kind: "crashed", text: event.message || "its worker did not load" });
    }

    /** @param {TsrMessage} message */
    receive(message) {
        if (this.isEnded) return;
        if (message.kind === "ready") this.shared = message.shared;
        if (message.kind === "ask") this.isAsking = this.shared !== null;
        this.listen(message);
        const resolve = ["ready", "done"].includes(message.kind) && this.waiting.pop();
        if (resolve) resolve(message.kind === "done" ? message.reply : "");
    }

    /**
     * Gives the reply, once this request and all earlier ones are done, or "" after `end`.
     * @param {TsrRequest} request
     */
    request(request) {
        const reply = this.queue.then(() => this.expectReply(() => {
            this.setInterrupted(0);
            this.worker.postMessage({ ...request, ...this.measure() });
        }));
        this.queue = reply;
        return reply;
    }

    /**
     * The same for a request that runs no code, which need not wait for a program that is asking.
     * @param {TsrRequest} request
     */
    inquire(request) {
        if (!this.isAsking) return this.request(request);
        const reply = this.mailboxQueue.then(() => this.expectReply(() => this.mail(request)));
        this.mailboxQueue = reply;
        return reply;
    }

    /** @param {string | null} text */
    answer(text) {
        if (!this.isAsking) return;
        this.isAsking = false;
        this.mailboxQueue = this.mailboxQueue.then(() => this.mail({ kind: "answer", text }));
    }

    /** False if the browser has no way to. */
    interrupt() {
        this.setInterrupted(1);
        this.answer(null);
        return this.shared !== null;
    }

    resume() {
        if (!this.shared) return;
        const header = new Int32Array(this.shared.mailbox, 0, 3);
        Atomics.store(header, 2, 0);
        Atomics.notify(header, 2);
    }

    end() {
        this.isEnded = true;
        this.isAsking = false;
        this.worker.terminate();
        this.waiting.splice(0).forEach((resolve) => resolve(""));
    }

    /** @param {() => void} send @returns {Promise<string>} */
    expectReply(send) {
        return new Promise((resolve) => {
            if (this.isEnded) return resolve("");
            this.waiting.push(resolve);
            send();
        });
    }

    /** @param {number} value */
    setInterrupted(value) {
        if (this.shared) this.shared.interruptFlags.forEach((flag) => Atomics.store(flag, 0, value));
    }

    /**
     * What does not fit ends the input.
     * @param {TsrRequest} request
     */
    mail(request) {
        if (!this.shared) return;
        const header = new Int32Array(this.shared.mailbox, 0, 3);
        const room = new Uint8Array(this.shared.mailbox, header.byteLength);
        const json = new TextEncoder().encode(JSON.stringify({ ...request, ...this.measure() }));
        if (json.length > room.length) {
            this.mail(request.kind === "answer" ? { ...request, text: null } : { kind: "complete", text: "" });
            return;
        }
        room.set(json);
        header[1] = json.length;
        Atomics.store(header, 0, 1);
        Atomics.notify(header, 0);
    }
}
