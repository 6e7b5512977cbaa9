// Keeps the code that is written from a unit's keys in its script: between two marks, which nothing else touches.
import { sameBytes, type NamedBytes } from '../../../common/bytes';
import { crc32 } from '../../../common/checksum';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { encodeLike, encodeText, lineAt } from '../../../common/text';
import { buildBos, type BuildResult } from '../bos/compile';
import { readCob, writeCob } from '../formats/cob-file';
import { isLuaScript, textOfFile } from '../lua/sources';
import type { SourceLine } from '../machine/rig';
import { buildOf, changedType, findExtra, isCompiled, rigOf, type UnitType } from '../units/unit-type';
import type { Clip } from './clip';
import { linkCob, unlinkCob } from './link-cob';
import { CALL_INS_OF_TRIGGER, planClip, type Plan } from './plan';
import { bosLines, SET_ASIDE } from './write-bos';
import { luaLines } from './write-lua';

const FIRST_MARK = 'Written from keys. Change it in Keys, which writes it again from here to the end mark.';
const LAST_MARK = 'End of what is written from keys.';
const FIRST_MARK_LINE = /^[ \t]*(?:\/\/|--) Written from keys\..*\n?/m;
const LAST_MARK_LINE = /^[ \t]*(?:\/\/|--) End of what is written from keys\..*\n?/m;
const TAKEN_OVER = Object.values(CALL_INS_OF_TRIGGER).flat();
/** A call-in that an include defines is set aside with a macro, since other units share that file. */
const SET_ASIDE_MACRO = new RegExp(`^#define \\w+ \\w+${SET_ASIDE}\\n`, 'gm');

/**
 * How a script stands to its unit's keys. It is `outdated` if it lacks their code or they would now be written
 * otherwise, and `edited` if writing them would lose changes that were made by hand.
 */
export type WrittenState = 'current' | 'outdated' | 'edited';

interface Parts {
  readonly before: string;
  /** With its marks. Empty if the script has none. */
  readonly written: string;
  readonly after: string;
}

const isLua = ({ script }: UnitType): boolean => isLuaScript(script);
const textOf = ({ script }: UnitType): string => textOfFile(script.bytes);
/** Space does not count, so that an editor may change line ends and indents. */
const checksumOf = (code: string): number => crc32(encodeText(code.replace(/\s/g, '')));

function partsOf(text: string): Parts {
  const start = text.search(FIRST_MARK_LINE);
  if (start < 0) return { before: text, written: '', after: '' };
  const last = LAST_MARK_LINE.exec(text.slice(start));
  const end = last ? start + last.index + last[0].length : text.length;
  return { before: text.slice(0, start), written: text.slice(start, end), after: text.slice(end) };
}

const writtenIn = ({ bytes }: NamedBytes): string => partsOf(textOfFile(bytes)).written;

/** Renames a function wherever the code names it, and leaves comments and strings alone. */
function renamed(text: string, from: string, to: string): string {
  const pattern = new RegExp(String.raw`//.*|/\*[^]*?\*/|"[^"\n]*"|\b(${from})(?=\s*\()`, 'g');
  return text.replace(pattern, (match, name?: string) => (name ? to : match));
}

function compile(type: UnitType, text: string): BuildResult {
  const { script, linear, angular } = type;
  const findInclude = (path: string, from: string): NamedBytes | undefined => findExtra(type, path, from);
  return buildBos({ name: script.name, bytes: encodeText(text) }, { findInclude, linear, angular });
}

/** The script as it would be without keys, around the place of their code. */
function ownParts(type: UnitType): Parts {
  const { before, written, after } = partsOf(textOf(type));
  const restored = (text: string): string =>
    TAKEN_OVER.filter((name) => renamed(written, name, '') !== written && !isLua(type)).reduce(
      (result, name) => renamed(result, name + SET_ASIDE, name),
      written ? text.replace(SET_ASIDE_MACRO, '') : text,
    );
  // A line break goes in with the code, and out with it.
  return { before: restored(written ? before.replace(/\n$/, '') : before), written, after: restored(after) };
}

/** All that a Lua script has besides the code of its keys. */
function ownLuaOf(type: UnitType): string {
  const { before, after } = ownParts(type);
  return [before, after, ...buildOf(type).includes.map(({ bytes }) => textOfFile(bytes))].join('\n');
}

/** The names that a .bos declares besides those of its keys' code. */
function ownBosNamesOf(type: UnitType): BuildResult['names'] {
  const { before, after } = ownParts(type);
  return compile(type, `${before}\n${after}`).names;
}

function joined({ before, after }: Parts, comment: string, lines: readonly string[]): string {
  if (lines.length === 0) return after ? `${before}\n${after}` : before;
  return [`${before}\n${comment} ${FIRST_MARK}`, ...lines, `${comment} ${LAST_MARK}`, after].join('\n');
}

function callInsOf(plans: readonly Plan[]): string[] {
  return plans.flatMap(({ clip }) => CALL_INS_OF_TRIGGER[clip.trigger]);
}

function bosWith(type: UnitType, plans: readonly Plan[]): string {
  let { before, after } = ownParts(type);
  const { functions, pieces } = ownBosNamesOf(type);
  const replaced = callInsOf(plans).filter((name) => functions.includes(name));
  const included = replaced.filter((name) => renamed(before + after, name, '') === before + after);
  for (const name of replaced) {
    before = renamed(before, name, name + SET_ASIDE);
    after = renamed(after, name, name + SET_ASIDE);
  }
  before = included.map((name) => `#define ${name} ${name}${SET_ASIDE}\n`).join('') + before;
  const functionNames = replaced.map((name) => name + SET_ASIDE);
  const lines = bosLines({ ...type, model: rigOf(type).model, pieceNames: pieces, functionNames }, plans);
  return joined({ before, written: '', after }, '//', [...included.map((name) => `#undef ${name}`), ...lines]);
}

function cobWith(type: UnitType, plans: readonly Plan[]): Uint8Array {
  const base = unlinkCob(readCob(type.script));
  if (plans.length === 0) return writeCob(base);
  const functionNames = callInsOf(plans)
    .filter((name) => base.functions.some((other) => other.name === name))
    .map((name) => name + SET_ASIDE);
  const lines = bosLines({ ...type, model: rigOf(type).model, pieceNames: [], functionNames }, plans);
  const { program, diagnostics } = compile(type, [...functionNames.map((name) => `${name}() {}`), ...lines].join('\n'));
  if (!program) throw new InputError(`${type.script.name}: the keys cannot be compiled: ${diagnostics[0]!.message}`);
  return writeCob(linkCob(base, program));
}

function scriptWith(type: UnitType, clips: readonly Clip[]): NamedBytes {
  const { name, bytes } = type.script;
  const { model } = rigOf(type);
  const plans = clips.map((clip) => planClip(model, clip));
  if (isCompiled(type.script)) return { name, bytes: cobWith(type, plans) };
  const text = isLua(type) ? joined(ownParts(type), '--', luaLines(model, plans)) : bosWith(type, plans);
  return { name, bytes: encodeLike(bytes, text) };
}

/** Whether the script has code between the marks that is not what this unit's keys last put there. */
export function hasEditedKeyCode(type: UnitType): boolean {
  const written = isCompiled(type.script) ? '' : writtenIn(type.script);
  return written !== '' && checksumOf(written) !== type.keys?.checksum;
}

export const writtenStateOf = memoByIdentity((type: UnitType): WrittenState => {
  if (!type.keys) return 'current';
  if (hasEditedKeyCode(type)) return 'edited';
  try {
    const script = scriptWith(type, type.keys.clips);
    if (isCompiled(script)) return sameBytes(script.bytes, type.script.bytes) ? 'current' : 'outdated';
    return checksumOf(writtenIn(script)) === checksumOf(writtenIn(type.script)) ? 'current' : 'outdated';
  } catch (error) {
    // Writing them again will say what is wrong.
    if (error instanceof InputError) return 'outdated';
    throw error;
  }
});

/** Where a clip's function starts in the script. Undefined if it is not there, or the script is compiled. */
export function lineOfClip(type: UnitType, { name }: Clip): SourceLine | undefined {
  if (isCompiled(type.script)) return undefined;
  const { before, written } = partsOf(textOf(type));
  const start = written.search(new RegExp(`^[ \\t]*(function )?${name}\\(\\)`, 'm'));
  return start < 0 ? undefined : { file: type.script.name, line: lineAt(before + written, before.length + start) };
}

/** The unit with these clips, and with their code in place of whatever stands between the marks. */
export function withClips(type: UnitType, clips: readonly Clip[]): UnitType {
  const script = scriptWith(type, clips);
  const checksum = isCompiled(script) ? 0 : checksumOf(writtenIn(script));
  const changed = changedType(type, { script, keys: clips.length > 0 ? { clips, checksum } : undefined });
  const { isStale, diagnostics } = buildOf(changed);
  if (isStale && !buildOf(type).isStale)
    throw new InputError(
      `${script.name} would no longer compile, so nothing was changed: ${diagnostics[0]?.message ?? ''}`,
    );
  return changed;
}

/** The unit without its keys. Their code stays, as an ordinary part of the script. */
export function withKeyCodeReleased(type: UnitType): UnitType {
  if (isCompiled(type.script)) return changedType(type, { keys: undefined });
  let text = textOf(type).replace(FIRST_MARK_LINE, '').replace(LAST_MARK_LINE, '');
  // New keys will want these names for the call-ins that they set aside.
  for (const name of TAKEN_OVER) {
    let number = 1;
    while (text.includes(`${name}Old${number}`)) number++;
    text = text.replaceAll(name + SET_ASIDE, `${name}Old${number}`);
  }
  const script = { name: type.script.name, bytes: encodeLike(type.script.bytes, text) };
  return changedType(type, { script, keys: undefined });
}

function ownNamesOf(type: UnitType): string[] {
  if (isCompiled(type.script)) return unlinkCob(readCob(type.script)).functions.map(({ name }) => name);
  if (!isLua(type)) return Object.values(ownBosNamesOf(type)).flat();
  return Array.from(ownLuaOf(type).matchAll(/function\s+(\w+)|(\w+)\s*=/g), (match) => match[1] ?? match[2]!);
}

/** Whether the script's own code, or another clip, already has a name that a clip called `name` would need. */
export function isClipNameTaken(type: UnitType, name: string, others: readonly Clip[]): boolean {
  const namesOf = (clipName: string): string[] => ['', 'stop', 'time'].map((verb) => verb + clipName.toLowerCase());
  const taken = [...ownNamesOf(type), ...TAKEN_OVER, ...others.flatMap((other) => namesOf(other.name))];
  return taken.some((other) => namesOf(name).includes(other.toLowerCase()));
}

/** Whether the script has call-ins of its own for what plays a clip. */
export function hasOldCallIns(type: UnitType, { trigger }: Pick<Clip, 'trigger'>): boolean {
  const [start] = CALL_INS_OF_TRIGGER[trigger];
  if (start === undefined) return false;
  return isLua(type) ? ownLuaOf(type).includes(start) : buildOf(type).names.functions.includes(start + SET_ASIDE);
}
