// node classes.js GRAMMAR FILE: writes, over the file, a letter for the class of each character,
// as VS Code's own tokenizer finds it.
const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const LETTERS = [
    [/^(keyword\.control|keyword\.operator\.logical|storage)/, "k"],
    [/^constant\.language/, "v"],
    [/^support\.type/, "t"],
    [/^entity/, "f"],
    [/^constant\.numeric/, "n"],
    [/^comment/, "c"],
    [/^string/, "s"],
    [/^constant\.character/, "e"],
];

async function main(grammarPath, path) {
    await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
    const registry = new textmate.Registry({
        onigLib: Promise.resolve(oniguruma),
        loadGrammar: async () => JSON.parse(fs.readFileSync(grammarPath, "utf8")),
    });
    const grammar = await registry.loadGrammar("source.tsr");
    let state = textmate.INITIAL;
    const lines = fs.readFileSync(path, "utf8").split("\n").map((line) => {
        const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
        state = ruleStack;
        const letters = tokens.map(({ startIndex, endIndex, scopes }) => {
            const [, letter] = LETTERS.find(([scope]) => scope.test(scopes.at(-1))) ?? [null, " "];
            return letter.repeat(endIndex - startIndex);
        });
        return letters.join("").slice(0, line.length);
    });
    fs.writeFileSync(path, lines.join("\n"));
}

main(process.argv[2], process.argv[3]);
