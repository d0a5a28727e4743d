// Making and finding elements. All text goes in as text, and nothing here parses markup.

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** @param {string} label @param {() => void} onclick */
export function button(label, onclick) {
    return make("button", { type: "button", onclick }, label);
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * As an image's source, an SVG document can run nothing.
 * @param {string} svg
 */
export function svgAddress(svg) {
    return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
    byId("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => byId("toast").replaceChildren(), 5000);
}
