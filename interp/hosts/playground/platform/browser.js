// The functions of browser.h. Emscripten pastes each into its own code, so they share no variables.

mergeInto(LibraryManager.library, {
    browser_stack_budget: function () {
        return 200000;
    },

    /** @type {(code: number, names: number) => number} */
    browser_category: function (code, names) {
        const character = String.fromCodePoint(code);
        return UTF8ToString(names).split(" ")
            .findIndex((name) => new RegExp(`\\p{${name}}`, "u").test(character));
    },
});
