// The licences of the libraries that a build has bundled, taken from the very files that went into it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const IN_PACKAGE = /^([^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+)\/[^?]*\.(?:[cm]?js$|wasm\?)/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const COMMENT = /\/\*[^]*?\*\/|(?:^[ \t]*\/\/.*\n)+/gm;
const APACHE_TERMS = /Apache License\s+Version 2\.0, January 2004[^]*END OF TERMS AND CONDITIONS/;
/** A copy of those terms, for a bundle none of whose own libraries has one. */
const APACHE_LICENCE_FILE = fileURLToPath(new URL('../node_modules/comlink/LICENSE', import.meta.url));
/** For a package that has no licence file, a source of its own that starts with its notice. */
const NOTICE_SOURCES = { draco3dgltf: 'draco_nodejs_example.js' };
/** For a package that holds another's program without its notice. Its own licence has the same terms. */
const OMITTED_NOTICES = { 'wasmoon-lua5.1': ['Lua 5.1: Copyright (C) 1994-2012 Lua.org, PUC-Rio. MIT License.'] };
const RULE = '='.repeat(78);

const textOf = (...path) => readFileSync(join(...path), 'utf8').replaceAll('\r\n', '\n');

/** A Vite plugin that adds the path of each module that reaches the output to `paths`. */
export function collectModules(paths) {
  return {
    name: 'collect-modules',
    generateBundle(_, bundle) {
      for (const { moduleIds = [] } of Object.values(bundle)) for (const id of moduleIds) paths.add(id);
    },
  };
}

/** Code that a library took from elsewhere keeps its notice in a comment, which minifying drops. */
function noticesInSource(path) {
  const comments = textOf(path).slice(0, 3000).match(COMMENT) ?? [];
  return comments.filter((comment) => /copyright|\(c\) \d{4}/i.test(comment));
}

function sectionOf(folder, modulePaths) {
  const { name, version, license } = JSON.parse(textOf(folder, 'package.json'));
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const sources =
    name in NOTICE_SOURCES ? [join(folder, NOTICE_SOURCES[name])] : modulePaths.filter((path) => !path.includes('?'));
  const texts = [...files.map((file) => textOf(folder, file)), ...sources.flatMap(noticesInSource)];
  texts.push(...(OMITTED_NOTICES[name] ?? []));
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence text to ship with it.`);
  return [`${name} ${version} (${license})\n${RULE}`, ...new Set(texts.map((text) => text.trim()))].join('\n\n');
}

export function noticesFor(modulePaths) {
  const packages = new Map();
  for (const path of [...modulePaths].sort()) {
    const folder = IN_PACKAGE.exec(path)?.[1];
    if (folder) packages.set(folder, [...(packages.get(folder) ?? []), path]);
  }
  const sections = [...packages].map(([folder, paths]) => sectionOf(folder, paths));
  const notices = ['Sandtable includes the following libraries.', ...sections].join(`\n\n${RULE}\n`);
  // Some only refer to that licence, which requires a copy of itself.
  if (!/Apache License/.test(notices) || APACHE_TERMS.test(notices)) return `${notices}\n`;
  const [terms] = APACHE_TERMS.exec(textOf(APACHE_LICENCE_FILE)) ?? [];
  if (!terms) throw new Error('Code under the Apache License is bundled, but no library brings its text.');
  return `${notices}\n\n${RULE}\n${terms}\n`;
}
