// Which panel is shown.

const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
const narrow = matchMedia("(max-width: 760px)");

/**
 * Only a narrow page has a tab for the console; a wide one always shows it.
 * @param {string} name
 */
export function showPanel(name) {
    if (name === "console" && !narrow.matches) return;
    document.body.dataset.panel = name;
    for (const tab of tabs) {
        const isChosen = tab.id === `${name}-tab`;
        tab.setAttribute("aria-selected", String(isChosen));
        tab.tabIndex = isChosen ? 0 : -1;
    }
}

export function openTabs() {
    for (const tab of tabs) {
        tab.onclick = () => showPanel(String(tab.getAttribute("aria-controls")));
        tab.onkeydown = (event) => {
            const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
            if (!step) return;
            const shown = tabs.filter((other) => other.offsetParent);
            const next = shown[(shown.indexOf(tab) + step + shown.length) % shown.length];
            next.click();
            next.focus();
        };
    }
    narrow.onchange = () => document.body.dataset.panel === "console" && showPanel("script");
    showPanel("script");
}
