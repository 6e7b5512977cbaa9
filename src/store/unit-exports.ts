import { buildOf, isCompiled, writeCob, type Take } from '../cob/core';
import { stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import type { RunJob } from './jobs';
import type { State } from './store';
import { fileInEditor, unitInFocus } from './units';

/** `source` is the script or include that is in the editor. */
export const UNIT_EXPORTS = ['bos', 'source', 'cob', 'animation'] as const;
export type UnitExport = (typeof UNIT_EXPORTS)[number];

/** The loop, or else all that has been played. */
export function exportedFrames({ ui }: State, { frames }: Take): readonly [from: number, to: number] {
  const [from, to] = ui.bench.loop ?? [0, Infinity];
  return [Math.min(from, frames.length - 1), Math.min(to, frames.length - 1)];
}

export async function writeUnitFile(state: State, kind: UnitExport, runJob: RunJob): Promise<NamedBytes> {
  const unit = unitInFocus(state)?.unit;
  if (!unit) throw new InputError('This level has no scripted unit to export.');
  const { script } = unit.type;
  const { rig, isStale } = buildOf(unit.type);
  const { take } = state.sim;
  const stem = stemOf(script.name);
  if (kind === 'animation') {
    if (!take) throw new InputError('There are no frames to export until the unit has played in Script mode.');
    const [from, to] = exportedFrames(state, take);
    return {
      name: `${stem}.glb`,
      bytes: await runJob(`Writing ${stem}.glb`, 'animation', [unit, take.frames.slice(from, to + 1)]),
    };
  }
  if (kind === 'cob') {
    if (isStale) throw new InputError(`${script.name}: it has errors, so there is no .cob of it yet.`);
    return { name: `${stem}.cob`, bytes: isCompiled(script) ? script.bytes : writeCob(rig.program) };
  }
  if (isCompiled(script)) throw new InputError(`${script.name}: it came without its source, so there is no .bos.`);
  const { name, bytes } = (kind === 'source' && fileInEditor(state)) || script;
  return { name: name.replace(/^.*\//, ''), bytes };
}
