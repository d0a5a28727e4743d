// The interpreter's current folder, which is in the worker's memory.
/* exported enterFolder, storeFile, readFile, surveyFiles */
"use strict";

const FOLDER = "/home/web_user";

/**
 * What the page has been told of each file.
 * @type {Map<string, string>}
 */
const stamps = new Map();

/** @param {FileStatus} status */
function stampOf(status) {
    return `${status.ino} ${status.size} ${status.mtime.getTime()}`;
}

/** @param {EmscriptenFiles} files */
function enterFolder(files) {
    files.chdir(FOLDER);
}

/** @param {EmscriptenFiles} files @param {string} name @param {Uint8Array | string} contents */
function storeFile(files, name, contents) {
    files.writeFile(`${FOLDER}/${name}`, contents);
    stamps.set(name, stampOf(files.lstat(`${FOLDER}/${name}`)));
}

/** @param {EmscriptenFiles} files @param {string} name */
function readFile(files, name) {
    return files.readFile(`${FOLDER}/${name}`);
}

/** @param {EmscriptenFiles} files @param {string} prefix @returns {[string, FileStatus][]} */
function filesUnder(files, prefix) {
    const names = files.readdir(`${FOLDER}/${prefix}`).filter((name) => !/^\.\.?$/.test(name));
    return names.sort().flatMap((name) => {
        const status = files.lstat(`${FOLDER}/${prefix}${name}`);
        if (files.isDir(status.mode)) return filesUnder(files, `${prefix}${name}/`);
        return [[prefix + name, status]];
    });
}

/**
 * All files, and the names of those that a program has written since the last survey.
 * @param {EmscriptenFiles} files
 */
function surveyFiles(files) {
    const found = filesUnder(files, "");
    const saved = found.filter(([name, status]) => stamps.get(name) !== stampOf(status));
    saved.forEach(([name, status]) => stamps.set(name, stampOf(status)));
    return {
        files: found.map(([name, status]) => ({ name, size: status.size })),
        saved: saved.map(([name]) => name),
    };
}
