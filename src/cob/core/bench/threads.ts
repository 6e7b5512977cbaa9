import { counted } from '../../../common/text';
import { lineOfWord, type Rig, type SourceLine } from '../machine/rig';
import { innermostFrame, isAlive, stackOf, type Machine, type Thread } from '../machine/state';
import { FRAME_MS } from '../program';

/** COB's are numbers, and Lua's are in words. */
export type Variable = readonly [name: string, value: number | string];

export interface ThreadSummary {
  readonly id: number;
  /** The outermost first. */
  readonly functions: readonly string[];
  readonly place: SourceLine | undefined;
  readonly state: string;
  readonly signalMask: number | string;
  readonly locals: readonly Variable[];
}

function describeState({ model }: Rig, { clockMs }: Machine, { status, wakeMs, awaited }: Thread): string {
  if (status === 'sleeping')
    return `sleeps ${counted(Math.max(Math.floor((wakeMs - clockMs) / FRAME_MS) + 1, 1), 'frame')}`;
  if (status !== 'waiting' || !awaited) return 'ready';
  if (awaited.kind === 'scale') return `waits for ${model.pieces[awaited.slot / 3]!.name} to scale`;
  return `waits for ${model.pieces[Math.floor(awaited.slot / 3)]!.name} to ${awaited.kind} ${'xyz'[awaited.slot % 3]!}`;
}

export function threadsOf(rig: Rig, machine: Machine): ThreadSummary[] {
  if (rig.lua) return rig.lua.threadsOf(machine);
  const { functions } = rig.program;
  return [...machine.registered, ...machine.unregistered].filter(isAlive).map((thread) => {
    const { functionIndex, firstLocal } = innermostFrame(thread);
    const names = rig.lines?.localNames?.[functionIndex];
    const values = stackOf(thread).slice(firstLocal, names && firstLocal + names.length);
    return {
      id: thread.id,
      functions: thread.frames.map((frame) => functions[frame.functionIndex]!.name),
      // A thread that has not begun is at its first word, and any other is just past the one that it ran last.
      place: lineOfWord(rig, Math.max(thread.at - 1, functions[functionIndex]!.start)),
      state: describeState(rig, machine, thread),
      signalMask: thread.signalMask,
      locals: values.map((value, index) => [names?.[index] ?? `local${index}`, value] as const),
    };
  });
}

export function staticsOf({ lines, lua }: Rig, machine: Machine): Variable[] {
  if (lua) return lua.variablesOf(machine);
  return Array.from(machine.statics, (value, index) => [lines?.staticNames?.[index] ?? `static${index}`, value]);
}
