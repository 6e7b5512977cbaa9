// A frame cannot be left half run, so a breakpoint takes a copy of the machine, and the clock stops after the frame.
import type { Traps } from '../machine/context';
import { lineOfWord, type Rig, type SourceLine } from '../machine/rig';
import type { Machine } from '../machine/state';
import { OP } from '../program';

const MAX_BREAKS_PER_FRAME = 50;

export interface BreakpointHit {
  readonly place: SourceLine;
  readonly threadId: number;
  /** A copy of the machine from just before the line ran. */
  readonly machine: Machine;
}

export function isSameLine(a: SourceLine | undefined, b: SourceLine | undefined): boolean {
  return a?.line === b?.line && a?.file === b?.file;
}

/** The words at which a line's code begins. A loop's jump back maps to its first line too, but is skipped. */
export function wordsOfLine(rig: Rig, place: SourceLine): number[] {
  const { code } = rig.program;
  const words: number[] = [];
  for (let at = 0; at < code.length; at++) {
    if (rig.lines?.lineAt[at] !== place.line || !isSameLine(lineOfWord(rig, at), place)) continue;
    if (!isSameLine(lineOfWord(rig, at - 1), place) && (code[at] !== OP.jump || words.length === 0)) words.push(at);
  }
  return words;
}

/** Each breakpoint that is reached is added to `breaks`. */
export function trapsFor(rig: Rig, breakpoints: readonly SourceLine[], breaks: BreakpointHit[]): Traps | undefined {
  if (breakpoints.length === 0) return undefined;
  const onHit: Traps['onHit'] = (place, threadId, copyMachine) => {
    if (breaks.length < MAX_BREAKS_PER_FRAME) breaks.push({ place, threadId, machine: copyMachine() });
  };
  return {
    lines: breakpoints,
    onHit,
    words: new Set(breakpoints.flatMap((place) => wordsOfLine(rig, place))),
    onReach: ({ machine }, thread) =>
      onHit(lineOfWord(rig, thread.at)!, thread.id, () => {
        // A call-in is not registered until its first pause, so add the thread to the copy. `threadsOf` shows the line
        // of the word before `at`, so advance `at` by one.
        const others = machine.registered.filter((other) => other !== thread);
        return structuredClone({ ...machine, registered: [...others, { ...thread, at: thread.at + 1 }] });
      }),
  };
}
