// What browser.h declares. Emscripten pastes it into its own code.

mergeInto(LibraryManager.library, {
    /** @type {(code: number, names: number) => number} */
    browser_category: function (code, names) {
        const character = String.fromCodePoint(code);
        return UTF8ToString(names).split(" ")
            .findIndex((name) => new RegExp(`\\p{${name}}`, "u").test(character));
    },
});
