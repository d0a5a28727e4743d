// A service worker that adds the two headers without which a browser shares no memory, so that the
// web server need not. It keeps nothing.
"use strict";

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {Request} request */
async function isolated(request) {
    const response = await fetch(request);
    if (response.status === 0) return response; // A redirect, which cannot be read.
    const headers = new Headers(response.headers);
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Cross-Origin-Embedder-Policy", "require-corp");
    return new Response(response.body, { status: response.status, headers });
}

service.addEventListener("install", () => service.skipWaiting());
service.addEventListener("fetch", (event) => event.respondWith(isolated(event.request)));
