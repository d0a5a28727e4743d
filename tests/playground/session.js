// node session.js MODULE runs session.c. Requests come in hexadecimal and replies go out, a line each.
"use strict";

const fs = require("fs");

function readLine() {
    const chunk = Buffer.alloc(1 << 16);
    let line = "";
    while (!line.endsWith("\n")) {
        const count = fs.readSync(0, chunk);
        if (count === 0) return null;
        line += chunk.toString("latin1", 0, count);
    }
    return Buffer.from(line.trimEnd(), "hex").toString();
}

function writeLine(bytes) {
    const line = Buffer.concat([bytes, Buffer.from("\n")]);
    for (let done = 0; done < line.length;) done += fs.writeSync(1, line, done);
}

require(process.argv[2])({
    wasmBinary: fs.readFileSync(process.argv[2].replace(/js$/, "wasm")),
    ask: (question) => (question === "request" ? readLine() : null),
    send: (_kind, bytes) => writeLine(bytes),
});
