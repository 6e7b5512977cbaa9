// A frame cannot be left half run, so a breakpoint takes a copy of the machine, and the clock stops after the frame.
import type { Instruction } from '../machine/context';
import { instructionsOf } from '../machine/instructions';
import { lineOfWord, type Rig, type SourceLine } from '../machine/rig';
import type { Machine } from '../machine/state';
import { OP } from '../program';

const MAX_BREAKS_PER_FRAME = 50;

export interface Break {
  readonly place: SourceLine;
  readonly threadId: number;
  /** As it was before the line ran. */
  readonly machine: Machine;
}

export function isSameLine(a: SourceLine | undefined, b: SourceLine | undefined): boolean {
  return a?.line === b?.line && a?.file === b?.file;
}

/** The words at which a line's code begins. A loop's jump back belongs to its first line, and is no second stop. */
export function wordsOfLine(rig: Rig, place: SourceLine): number[] {
  const [{ code }, words] = [rig.program, [] as number[]];
  for (let at = 0; at < code.length; at++) {
    if (rig.lines?.lineAt[at] !== place.line || !isSameLine(lineOfWord(rig, at), place)) continue;
    if (!isSameLine(lineOfWord(rig, at - 1), place) && (code[at] !== OP.jump || words.length === 0)) words.push(at);
  }
  return words;
}

/** The script's instructions, with those at breakpoints adding to `breaks` first. */
export function withTraps(rig: Rig, breakpoints: readonly SourceLine[], breaks: Break[]): readonly Instruction[] {
  const plain = instructionsOf(rig.program);
  if (breakpoints.length === 0) return plain;
  const trapped = [...plain];
  for (const place of breakpoints) {
    for (const at of wordsOfLine(rig, place)) {
      trapped[at] = (context, thread) => {
        const { machine } = context;
        // A call-in in its first run is on no list yet.
        const registered = machine.registered.includes(thread) ? machine.registered : [...machine.registered, thread];
        if (breaks.length < MAX_BREAKS_PER_FRAME)
          breaks.push({ place, threadId: thread.id, machine: structuredClone({ ...machine, registered }) });
        plain[at]!(context, thread);
      };
    }
  }
  return trapped;
}
