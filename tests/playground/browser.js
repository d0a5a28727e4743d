// A web server for the playground, and a person at a headless Chromium.
"use strict";

const assert = require("assert");
const { execFileSync, spawn } = require("child_process");
const { chromium } = require("playwright-core");

const SITE = "build/playground";

// The same server as ./dev playground's, which sends no special header.
function serve() {
    const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", SITE, "0"],
        { stdio: ["ignore", "pipe", "ignore"] });
    return new Promise((resolve, reject) => {
        server.on("error", reject);
        server.stdout.on("data", (words) => {
            const port = /port (\d+)/.exec(words);
            if (port) resolve({ address: `http://127.0.0.1:${port[1]}/`, close: () => server.kill() });
        });
    });
}

function launch() {
    const executablePath = process.env.TSR_CHROMIUM ||
        execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"]).toString().trim();
    return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

class User {
    constructor(address) {
        Object.assign(this, { address, faults: [], requests: [] });
    }

    // A page that comes by plain HTTP from another machine has no service workers.
    async arrive(browser, { hasServiceWorkers = true, ...options }) {
        this.context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
        this.context.setDefaultTimeout(40000);
        this.context.on("request", (request) => this.requests.push(`${request.method()} ${request.url()}`));
        if (!hasServiceWorkers) await this.context.addInitScript(() => delete Navigator.prototype.serviceWorker);
        this.page = await this.context.newPage();
        this.page.on("pageerror", (error) => this.faults.push(error.stack));
        this.page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
        await this.visit(this.address);
    }

    async visit(address) {
        await this.page.goto("about:blank");
        await this.page.goto(address, { waitUntil: "commit" });
        await this.awaitState("ready");
    }

    awaitState(state) {
        return this.page.locator(`body[data-state=${state}]`).waitFor({ state: "attached" });
    }

    press(name) {
        return this.page.getByRole("button", { name, exact: true }).click();
    }

    openTab(name) {
        return this.page.getByRole("tab", { name }).click();
    }

    async type(entry) {
        await this.page.fill("#entry", entry);
        await this.page.keyboard.press("Enter");
    }

    // Waits for the text to be in the console, and gives all that is there.
    async sees(text) {
        try {
            await this.page.locator("#transcript", { hasText: text }).waitFor();
        } catch (error) {
            assert.fail(`the console lacks ${text}:\n${(await this.transcript()).slice(-1500)}`);
        }
        return this.transcript();
    }

    transcript() {
        return this.page.innerText("#transcript");
    }

    // Enters code at a cleared console, whose output must then be just this.
    async gets(entry, output) {
        await this.awaitState("ready");
        await this.press("Clear");
        await this.type(entry);
        await this.page.locator("#transcript pre").first().waitFor();
        await this.awaitState("ready");
        assert.equal((await this.page.locator("#transcript pre").allTextContents()).join(""), `${output}\n`);
    }

    async write(script) {
        await this.page.click(".CodeMirror");
        await this.page.keyboard.press("Control+a");
        await this.page.keyboard.insertText(script);
    }

    script() {
        return this.page.$eval(".CodeMirror", (element) => element.CodeMirror.getValue());
    }

    async drop(name, text) {
        const dataTransfer = await this.page.evaluateHandle(([fileName, contents]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([contents], fileName));
            return transfer;
        }, [name, text]);
        await this.page.dispatchEvent(".CodeMirror-scroll", "drop", { dataTransfer });
    }

    // Gives the name and the bytes of the file that the action downloads.
    async downloads(action) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
        return [download.suggestedFilename(), require("fs").readFileSync(await download.path())];
    }
}

module.exports = { SITE, User, launch, serve };
