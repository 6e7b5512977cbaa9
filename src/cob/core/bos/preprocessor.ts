import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { Conditionals, macroNameAfter } from './conditionals';
import { tryParse, type Report } from './diagnostics';
import { didYouMean } from './hints';
import { Macros } from './macros';
import { scanFile, type ScannedFile } from './scanner';
import { describe, withOrigin, withText, type Origin, type Token } from './tokens';

/** Finds the file that `#include` names, or returns undefined. The path has forward slashes only. */
export type FindInclude = (path: string, includingFile: string) => NamedBytes | undefined;

export const MAX_SOURCE_BYTES = 4 << 20;
const MAX_INCLUDE_DEPTH = 32;
const MAX_INCLUDES = 1000;

const DIRECTIVES = 'define undef include if ifdef ifndef elif else endif error warning pragma'
  .split(' ')
  .map((name) => `#${name}`);

/** A game's scripts share a few headers, and an editor builds with the same ones at every keystroke. */
const scanHeader = memoByIdentity(scanFile);

/** `#define NAME 123`. Headers are mostly these and they cannot fail, so they take a fast path. */
function isPlainDefinition(words: readonly Token[]): boolean {
  return words.length === 2 && words[0]!.kind === 'word' && words[1]!.kind === 'number';
}

/** Turns a script and its includes into one run of tokens. */
export class Preprocessor {
  readonly macros: Macros;
  readonly includes = new Map<string, NamedBytes>();
  readonly missingIncludes = new Set<string>();
  readonly #main: NamedBytes;
  readonly #findInclude: FindInclude;
  readonly #report: Report;
  readonly #output: Token[] = [];
  readonly #openFiles: string[] = [];
  readonly #onceOnly = new Set<string>();
  #includeCount = 0;
  #byteCount: number;
  #hasLostText = false;

  constructor(main: NamedBytes, findInclude: FindInclude, report: Report) {
    this.macros = new Macros(report);
    this.#main = main;
    this.#findInclude = findInclude;
    this.#report = report;
    this.#byteCount = main.bytes.length;
  }

  /** The last token marks the end. */
  run(): Token[] {
    const scanned = scanFile(this.#main);
    this.#read(scanned, undefined);
    if (this.#hasLostText) this.#report.mute();
    this.#output.push(scanned.end);
    return this.#output;
  }

  #read({ chunks, end, unclosedComment }: ScannedFile, origin: Origin | undefined): void {
    const conditionals = new Conditionals(this.macros, this.#report);
    this.#openFiles.push(end.file);
    const place = (token: Token): Token => withOrigin(token, origin);
    for (const { directive, tokens } of chunks) {
      if (!directive) {
        if (conditionals.isLive) this.macros.expand(origin ? tokens.map(place) : tokens, this.#output);
      } else if (directive.key === 'define' && isPlainDefinition(tokens)) {
        if (conditionals.isLive) this.macros.define(tokens[0]!, tokens.slice(1));
      } else if (!tryParse('statement', () => this.#runDirective(place(directive), tokens.map(place), conditionals)))
        this.#hasLostText = true;
    }
    this.#openFiles.pop();
    if (unclosedComment)
      this.#report.error(withOrigin(unclosedComment, origin), 'this comment is never closed.', 'End it with */.');
    if (unclosedComment || !conditionals.close()) this.#hasLostText = true;
  }

  #runDirective(directive: Token, words: readonly Token[], conditionals: Conditionals): void {
    if (conditionals.handle(directive, words) || !conditionals.isLive) return;
    const report = this.#report;
    const { key } = directive;
    if (key === 'define') this.macros.define(macroNameAfter(directive, words[0], report), words.slice(1));
    else if (key === 'undef') this.macros.undefine(macroNameAfter(directive, words[0], report).text);
    else if (key === 'include') this.#include(this.#includedName(directive, words));
    else if (key === 'error') {
      const text = words.map((word) => word.text).join(' ');
      report.abort('statement', directive, `#error ${text.slice(0, 200)}`, 'The script itself asks to stop here.');
    } else if (key === 'warning') {
      const text = words.map(({ kind, text }) => (kind === 'string' ? text.slice(1, -1) : text)).join(' ');
      report.warn(directive, text.slice(0, 200), '');
    } else if (key !== 'pragma') {
      const written = `#${directive.text}`;
      const hint = (): string => didYouMean(written, DIRECTIVES) ?? 'A comment starts with //.';
      report.abort('statement', directive, `${quoted(written)} is not a directive.`, hint);
    } else if (words[0]?.key === 'once') this.#onceOnly.add(directive.file);
  }

  /** The name as one string token, whether it is written in quotes, in angle brackets or as a macro. */
  #includedName(directive: Token, words: readonly Token[]): Token {
    const [first] = words;
    const close = words.findIndex((word) => word.key === '>');
    if (first?.key === '<' && close > 1) {
      const parts = words.slice(1, close).map((word) => word.text);
      return withText(first, 'string', `"${parts.join('')}"`);
    }
    const [name] = this.macros.expand(words);
    if (name?.kind === 'string') return name;
    const hint = 'Write it in straight quotes, as in #include "exptype.h".';
    return this.#report.abort('statement', directive, '#include needs a file name.', hint);
  }

  #include(name: Token): void {
    const file = this.#find(name);
    if (!file || this.#onceOnly.has(file.name)) return;
    // A guarded header may be opened once more from within itself, since its guard then skips it all.
    const isCircular = this.#openFiles.indexOf(file.name) !== this.#openFiles.lastIndexOf(file.name);
    if (isCircular || this.#openFiles.length > MAX_INCLUDE_DEPTH || ++this.#includeCount > MAX_INCLUDES) {
      const hint = 'Remove the #include that closes the circle, or guard the header with #ifndef, #define and #endif.';
      this.#report.abort('script', name, `${describe(name)} is included without end.`, hint);
    }
    this.#byteCount += file.bytes.length;
    if (this.#byteCount > MAX_SOURCE_BYTES) {
      const message = `with ${describe(name)} the script passes the limit of ${MAX_SOURCE_BYTES >> 20} MiB.`;
      this.#report.abort('script', name, message, 'A header counts each time that it is included.');
    }
    this.includes.set(file.name, file);
    this.#read(scanHeader(file), { kind: 'include', token: name });
  }

  #find(name: Token): NamedBytes | undefined {
    const path = name.text.slice(1, -1).replace(/\\+/g, '/');
    let file: NamedBytes | undefined;
    try {
      file = this.#findInclude(path, name.file);
      if (!file && name.file !== this.#main.name) file = this.#findInclude(path, this.#main.name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#report.abort('statement', name, `cannot include ${describe(name)}.`, error.message);
    }
    if (file || this.missingIncludes.has(path)) return file;
    this.missingIncludes.add(path);
    const hint =
      "It comes with the game's scripts. Put it beside this one, or give its folder with -I on the command line.";
    return this.#report.abort('statement', name, `cannot find ${quoted(path)} to include.`, hint);
  }
}
