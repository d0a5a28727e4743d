// A service worker that adds the two headers without which a browser shares no memory, so that the
// web server need not. It keeps nothing. The headers would break other pages, also one that is later
// served at this same address, so only the playground's get them.
"use strict";

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const TITLE = "<title>tsr playground</title>";

/** @param {Request} request */
async function isolated(request) {
    const response = await fetch(request, { cache: "no-cache" }); // Or two builds could get mixed.
    if (!response.ok) return response;
    if (request.mode === "navigate" && !(await response.clone().text()).includes(TITLE)) {
        await service.registration.unregister();
        return response;
    }
    const headers = new Headers(response.headers);
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Cross-Origin-Embedder-Policy", "require-corp");
    return new Response(response.body, { status: response.status, headers });
}

service.addEventListener("install", () => service.skipWaiting());
service.addEventListener("fetch", (event) => {
    const { scope } = service.registration, { url, mode } = event.request;
    const ownFiles = mode === "navigate" ? /^(index\.html)?([?#]|$)/ : /^\w+\.(js|css|wasm)$/;
    if (url.startsWith(scope) && ownFiles.test(url.slice(scope.length))) event.respondWith(isolated(event.request));
});
