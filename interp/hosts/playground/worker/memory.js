// The interpreter's memory. The page stops a program by writing a flag there, so it is shared where
// the browser allows that. A module must declare which kind it takes, and that is all that differs,
// so one build serves for both.
/* exported memoryFor */
"use strict";

// In pages of 64 KiB, as build.mk has them.
const INITIAL_PAGES = 512, MOST_PAGES = 32768;

/** @param {number} number @returns {number[]} */
function leb128(number) {
    return number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >> 7)];
}

/** @param {Uint8Array} binary */
function declareShared(binary) {
    const MEMORY = 2, HAS_MAXIMUM = 1, IS_SHARED = 2;
    const entry = [MEMORY, HAS_MAXIMUM, ...leb128(INITIAL_PAGES), ...leb128(MOST_PAGES)];
    const start = binary.findIndex((_, at) => entry.every((byte, i) => binary[at + i] === byte));
    if (start < 0) throw new Error("tsr.wasm does not import the memory that is expected");
    binary[start + 1] |= IS_SHARED;
}

/**
 * Also suits the module to it. A phone may refuse to set aside the most that could be used.
 * @param {Uint8Array} binary
 * @param {boolean} shared
 */
function memoryFor(binary, shared) {
    if (shared) declareShared(binary);
    for (let maximum = MOST_PAGES; ; maximum /= 2) {
        try {
            return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared });
        } catch (error) {
            if (maximum === INITIAL_PAGES) throw error;
        }
    }
}
