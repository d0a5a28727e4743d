// Uses the page as a person would. The arguments choose among the tests, by a part of their names.
"use strict";

const assert = require("assert").strict;
const fs = require("fs");
const { gzipSync } = require("zlib");
const { SITE, User, launch, serve } = require("./browser.js");

const tests = [];
const test = (name, body, options = {}) => tests.push({ name, body, options });

const MARKUP = "<img src=x onerror=alert(1)></text></svg><script>alert(2)</script>";

test("the page is small, and fetches only its own files", async (user) => {
    const files = fs.readdirSync(SITE, { withFileTypes: true }).filter((file) => file.isFile());
    const bytes = files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(`${SITE}/${file.name}`)).length, 0);
    assert.ok(bytes < 3e6, `${bytes} bytes compressed`);
    await user.drop("secret.csv", "a\n1\n");
    await user.sees(/secret = load[^]*int64/);
    assert.deepEqual(user.requests.filter((request) => !request.startsWith(`GET ${user.address}`)), []);
    assert.deepEqual(user.requests.filter((request) => request.includes("secret")), []);
});

test("the prompt has values, errors, help, blocks, history and completion", async (user) => {
    const { keyboard } = user.page, typed = () => user.page.inputValue("#entry");
    await user.gets("apples = [3, 1, 4]; apples[apples > 2]", "[3, 4]");
    await user.gets("print('one', end='\\r'); print('two')", "two");
    await user.type("apples + ones(2)");
    await user.sees("cannot broadcast (3,) with (2,)");
    await user.type("?cumsum");
    await user.sees("Example: cumsum");
    await user.type("explain(apples[1:])");
    await user.sees("int64 (2,)");
    for (const line of ["fn twice(x) {", "return 2 * x"]) {
        await keyboard.type(`${line}\n`);
        await user.page.waitForFunction((end) => document.querySelector("#entry").value.endsWith(end), `${line}\n    `);
    }
    await keyboard.type("}\ntwice(21)\n");
    await user.sees("42");
    await keyboard.press("ArrowUp");
    await keyboard.press("ArrowUp");
    assert.equal(await typed(), "fn twice(x) {\n    return 2 * x\n}");
    await user.page.fill("#entry", "'é' + appl");
    await keyboard.press("Tab");
    await user.page.locator("#choices button", { hasText: /^apples$/ }).click();
    assert.equal(await typed(), "'é' + apples");
    await user.gets("import numpy as np; np.ones(2)", "array([1., 1.])\n" +
        "note: from here on, code means what it does in Python: brackets are lists,\n" +
        "      and names share. leave_python() goes back.");
    assert.equal(await user.page.innerText("#prompt-label"), ">>> ");
});

test("Stop ends a loop, a flood and a question, and keeps the variables", async (user) => {
    for (const loop of ["while True { n += 1 }", "while True { n += 1; print(n) }", "n += 1; input('Well? ')"]) {
        await user.gets("n = 0; n", "0");
        await user.type(`print("has", "begun"); ${loop}`);
        await user.sees(loop.includes("print") ? /\d{4}\n/ : "has begun");
        await user.press("Stop");
        await user.sees("interrupted");
        await user.gets("n > 0", "True");
    }
});

test("a step that cannot be stopped can be forced, and files survive that", async (user) => {
    await user.drop("kept.csv", "a\n7\n");
    await user.type("print('has', 'begun'); linalg.eig(random.rand(2500, 2500))");
    await user.sees("has begun");
    await user.page.waitForTimeout(2000);
    await user.page.keyboard.press("Escape");
    await user.press("restart and lose the variables");
    await user.gets("load('kept.csv').a", "[7]");
});

test("input() asks at the prompt", async (user) => {
    await user.write("name = input('Who? ')\nprint('Hello,', name.upper())");
    await user.page.keyboard.press("Control+Enter");
    await user.awaitState("asking");
    assert.equal(await user.page.innerText("#prompt-label"), "Who? ");
    await user.page.keyboard.type("zoë\n");
    await user.sees("Hello, ZOË");
    await user.type("import time; print('has', 'begun'); time.sleep(1000)");
    await user.sees("has begun");
    await user.page.keyboard.press("Control+c");
    await user.sees("interrupted");
});

test("the debugger's prompt completes and takes blocks", async (user) => {
    await user.write("fn f(inner) {\n    breakpoint()\n    return inner + 1\n}\nf(20)");
    await user.press("Run");
    await user.awaitState("asking");
    await user.page.keyboard.type("inne");
    await user.page.keyboard.press("Tab");
    await user.page.waitForFunction(() => document.querySelector("#entry").value === "inner");
    await user.page.keyboard.type(" = (700 +\n");
    await user.page.waitForFunction(() => document.querySelector("#entry").value.includes("\n"));
    await user.page.keyboard.type("7)\ncontinue\n");
    await user.sees("708");
});

test("gradients work, and what is missing says so", async (user) => {
    await user.gets("grad(x => sum(x ** 2))([1.0, 2.0])", "[2.0, 4.0]");
    await user.type("stats.t(3).cdf(1.5)");
    await user.sees(/GSL[^]*lacks\s+in\s+the\s+browser/);
});

test("runaway recursion and sizes are errors that keep the variables", async (user) => {
    await user.gets("kept = 5; kept", "5");
    for (const entry of [
        "fn f(n) = 1 + f(n + 1); f(0)",
        "fn f(n) = -(-(-(-(-(-(-(-f(n)))))))); f(0)",
        "fn f(n) { for i in range(2) { if n > 0 { while True { x = [f(k) for k in (n,)] } } } }; f(1)",
        "fn f(n) = sorted((1, 2), key=f); f(0)",
        "fn f(n) = f(n); f(0)",
        "def g(n): return [g(k) for k in [n]]\ng(0)",
        "x = 0; for i in range(9000) { x = (x,) }; repr(x)",
        "x == (x,)",
        "fn f(x) = sin(f(x)); grad(f)(1.0)",
        "zeros(10 ** 9)",
    ]) {
        await user.press("Clear");
        await user.type(entry);
        await user.sees(/nested|out of memory/);
        await user.gets("kept", "5");
    }
});

test("a script starts without the last one's names or meaning", async (user) => {
    await user.gets("mine = 1; mine", "1");
    await user.write("import numpy as np\nsum = 0\nprint([1] + [2])");
    await user.press("Run");
    await user.sees("[1, 2]");
    await user.write("sum([1, 2] * 2) + len([1, 2] * 2) * 50 + mine");
    await user.press("Run");
    await user.sees("107");
    await user.write("x = 1\nx + y");
    await user.press("Run");
    await user.sees("script.tsr:2:5: error: unknown name `y`");
    assert.ok(await user.page.locator(".CodeMirror .cm-number").count() > 0);
});

test("every example runs", async (user) => {
    const names = await user.page.locator("optgroup[label=Examples] option").allTextContents();
    assert.ok(names.length >= 10);
    for (const name of names) {
        await user.press("Clear");
        await user.page.selectOption("#scripts", `example/${name}`);
        const text = fs.readFileSync(`examples/${name}`, "utf8");
        await user.page.waitForFunction(
            (wanted) => document.querySelector(".CodeMirror").CodeMirror.getValue() === wanted, text);
        await user.press("Run");
        await user.page.locator("#transcript .heading").waitFor();
        await user.page.locator("body[data-state=ready]").waitFor({ timeout: 120000 });
        assert.ok(await user.page.locator("#transcript :is(.output, figure)").count() > 0, name);
        assert.deepEqual(await user.page.locator("#transcript :is(.error, .warning)").allTextContents(), [], name);
    }
});

test("each lesson opens, and one has hints, verdicts and progress that lasts", async (user) => {
    await user.gets("x = 99; x", "99");
    await user.openTab("Lessons");
    await user.page.locator("#lesson-list .name").first().waitFor();
    const titles = await user.page.locator("#lesson-list .name").allTextContents();
    assert.equal(titles.length, fs.readdirSync("examples/lessons").length);
    for (const title of [...titles, "Masks"]) {
        await user.page.locator("#lesson-list .name").getByText(title, { exact: true }).click();
        await user.sees(new RegExp(`== ${title} ==[^]*Task 1 of`));
    }
    await user.press("Hint");
    await user.sees("A number is even");
    await user.type("x[x > 2]");
    await user.sees("[5, 8, 7, 10]");
    await user.press("Check");
    await user.sees("Not yet");
    await user.type("x[x % 2 == 0]");
    await user.sees("Task 2 of");
    await user.press("Leave");
    await user.gets("x", "99");
    await user.visit(user.address);
    await user.openTab("Lessons");
    await user.page.getByRole("button", { name: /Masks 1 of/ }).click();
    await user.sees("Task 2 of");
    await user.drop("own.lesson", "@lesson-format 1\n@title Ours\n\n@task Double x.\n@given x = 4\n@answer 2 * x\n");
    await user.sees("Double x.");
    await user.type("x + x");
    await user.sees("1 of 1 solved");
});

test("files are dropped, listed, loaded, imported and downloaded", async (user) => {
    await user.drop('Ann\'s "best" {1}.csv', "city;mass\nOslo;1,5\nLima;2,5\n");
    await user.sees(/ann_s_best = load[^]*mass/);
    await user.gets("sum(ann_s_best.mass)", "4.0");
    await user.drop("sum.json", "[1, 2]");
    await user.sees("sum_2 = load");
    await user.drop("model.npz", "PK\x03\x04");
    await user.sees("lacks in the browser");
    const [name, bytes] = await user.downloads(() => user.type("save('out.csv', {'n': [1, 2]})"));
    assert.deepEqual([name, String(bytes)], ["out.csv", "n\n1\n2\n"]);
    await user.openTab("Files");
    assert.deepEqual(await user.downloads(() => user.press("Download out.csv")), [name, bytes]);
    await user.drop("helper.py", "def f():\n    return 6 * 7\n");
    await user.page.locator("#scripts option:checked", { hasText: "helper.py" }).waitFor({ state: "attached" });
    await user.page.selectOption("#scripts", "own/script.tsr");
    await user.write("import helper\nprint(helper.f())");
    await user.press("Run");
    await user.sees("42");
    await user.page.selectOption("#scripts", "own/helper.py");
    await user.write("def f():\n    return 6 * 9\n");
    await user.page.selectOption("#scripts", "own/script.tsr");
    await user.press("Run");
    await user.sees("54");
});

test("plots are pictures, which can be saved", async (user) => {
    await user.type("plot([1, 3, 2], title='Rise')");
    const picture = user.page.getByAltText("A plot, Rise");
    assert.equal(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth)), 640);
    const [, png] = await user.downloads(() => user.type("plot([1, 3, 2], file='p.png')"));
    assert.deepEqual([png.toString("latin1", 1, 4), png.readInt32BE(16)], ["PNG", 640]);
});

test("a link holds a script, which waits for Run and replaces nothing", async (user) => {
    const script = "print('ran', 'é & ü + #%')\n";
    await user.write(script);
    await user.press("Copy link");
    const link = await user.page.evaluate(() => navigator.clipboard.readText());
    await user.write("# mine");
    await user.visit(link);
    assert.deepEqual([await user.script(), await user.transcript()], [script, ""]);
    await user.press("Run");
    await user.sees("ran é & ü + #%");
    await user.write("# changed");
    await user.page.reload();
    await user.awaitState("ready");
    assert.equal(await user.script(), "# changed");
    await user.page.selectOption("#scripts", "own/script.tsr");
    assert.equal(await user.script(), "# mine");
}, { permissions: ["clipboard-read", "clipboard-write"] });

test("text stays text", async (user) => {
    await user.visit(`${user.address}#${new URLSearchParams({ name: MARKUP, code: `"${MARKUP}"` })}`);
    await user.press("Run");
    await user.drop("<img src=x>.csv", `${MARKUP}\n1\n`);
    await user.sees(/img_src_x = load[^]*int64/);
    await user.type(`t = "${MARKUP}"; print(t); plot([1], title=t); input(t); error(t)`);
    await user.awaitState("asking");
    await user.type(MARKUP);
    await user.sees(/error:\s+<img/);
    assert.equal(await user.page.locator("body :is(script, img:not(h1 img, figure img))").count(), 0);
    await user.page.locator("figure img").evaluate((image) => image.decode());
});

test("the keyboard reaches every control, and nothing traps it", async (user) => {
    const reached = new Set(), { keyboard } = user.page;
    for (let i = 0; i < 30; i++) {
        const id = await user.page.evaluate(() => (document.activeElement.closest("[id]") || {}).id);
        if (id === "editor") await keyboard.press("Escape");
        reached.add(id);
        await keyboard.press("Tab");
    }
    for (const id of ["run", "theme", "script-tab", "scripts", "share", "editor", "clear", "restart", "entry"])
        assert.ok(reached.has(id), id);
    await user.page.locator("#lesson-list .name").first().waitFor({ state: "attached" });
    await user.page.focus("#script-tab");
    for (const key of ["ArrowRight", "Tab", "Enter"]) await keyboard.press(key);
    await user.sees("Task 1 of");
    await keyboard.type("hint\n");
    await user.sees("Hint:");
});

test("a phone shows one panel at a time, in the system's dark", async (user) => {
    const colour = () => user.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    for (const tab of ["Console", "Lessons", "Files", "Script"]) {
        await user.openTab(tab);
        const beyond = await user.page.$$eval("button, select", (all) =>
            all.filter((element) => element.getBoundingClientRect().right > innerWidth).map((element) => element.id));
        assert.deepEqual(beyond, []);
    }
    await user.press("Run");
    assert.ok((await user.page.locator("figure img").boundingBox()).width <= 340);
    assert.equal(await user.page.isVisible("#editor"), false);
    await user.openTab("Lessons");
    await user.page.getByText("Broadcasting").click();
    await user.sees(/from\sthe\sright, and/);
    assert.equal(await colour(), "rgb(20, 23, 31)");
    await user.press("Switch between light and dark");
    assert.equal(await colour(), "rgb(255, 255, 255)");
}, { viewport: { width: 340, height: 640 }, colorScheme: "dark", hasTouch: true, isMobile: true });

test("a later page at the same address is left alone", async (user) => {
    const index = `${SITE}/index.html`, own = fs.readFileSync(index);
    try {
        fs.writeFileSync(index, "<link rel=icon href=icon.svg><title>Another</title>");
        fs.utimesSync(index, new Date(), new Date(Date.now() + 2000));
        await user.page.reload();
        assert.deepEqual(await user.page.evaluate(() => [document.title, self.crossOriginIsolated]),
            ["Another", false]);
    } finally {
        fs.writeFileSync(index, own);
    }
});

test("without a service worker it runs, and says what it cannot do", async (user) => {
    await user.gets("1 + 1", "2");
    await user.type("input()");
    await user.sees("Input needs this page to be served by HTTPS");
    await user.type("print('has', 'begun'); while True { pass }");
    await user.sees("has begun");
    await user.press("Stop");
    await user.sees("Keeping the variables needs");
    await user.gets("2 + 2", "4");
}, { hasServiceWorkers: false });

async function main(names) {
    const chosen = tests.filter(({ name }) => !names.length || names.some((part) => name.includes(part)));
    const server = await serve();
    let failed = 0;
    try {
        const browser = await launch();
        for (const { name, body, options } of chosen) {
            const user = new User(server.address);
            try {
                await user.arrive(browser, options);
                await body(user);
                assert.deepEqual(user.faults, []);
            } catch (error) {
                console.log(`FAIL ${name}\n${error.stack}\n${user.faults.join("\n")}`);
                failed++;
            }
            await user.context.close();
        }
        await browser.close();
    } finally {
        server.close();
    }
    console.log(`page: ${chosen.length - failed} passed, ${failed} failed`);
    process.exitCode = failed ? 1 : 0;
}

main(process.argv.slice(2));
