// What outlasts a reload. Each script has a key of its own, so that two tabs lose nothing. Where the
// browser refuses to store, things last as long as the page.
import { toast } from "./dom.js";

const PREFIX = "tsr:";

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
    try {
        return unstored.has(key) ? String(unstored.get(key)) : localStorage.getItem(PREFIX + key);
    } catch (error) {
        return null;
    }
}

/** @param {string} key @param {string | null} text Null forgets it. */
export function keep(key, text) {
    try {
        if (text === null) localStorage.removeItem(PREFIX + key);
        else localStorage.setItem(PREFIX + key, text);
        unstored.delete(key);
    } catch (error) {
        if (text === null) return;
        if (!unstored.has(key)) toast("The browser has no room for this: a reload will lose it.");
        unstored.set(key, text);
    }
}

/**
 * The rest of each key that starts so.
 * @param {string} start
 */
export function keysUnder(start) {
    const keys = new Set([...unstored.keys()].map((key) => PREFIX + key));
    try {
        Object.keys(localStorage).forEach((key) => keys.add(key));
    } catch (error) {
        // Then all are among the unstored.
    }
    return [...keys].filter((key) => key.startsWith(PREFIX + start))
        .map((key) => key.slice(PREFIX.length + start.length)).sort();
}
