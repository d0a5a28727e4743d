// The functions of page.h, which hand over to worker/worker.js.

mergeInto(LibraryManager.library, {
    /** @type {(kind: number, bytes: number, length: number) => void} */
    page_send: function (kind, bytes, length) {
        Module["send"](UTF8ToString(kind), HEAPU8.slice(bytes, bytes + length));
    },

    /** @type {(kind: number, prompt: number) => number} */
    page_ask: function (kind, prompt) {
        const answer = Module["ask"](UTF8ToString(kind), UTF8ToString(prompt));
        return answer === null ? 0 : allocateUTF8(answer);
    },
});
