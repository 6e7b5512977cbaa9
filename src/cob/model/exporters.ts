// The files of the unit in focus. The workbench has a menu of them too.
import { stemOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { notify, type Context, type State, type StateExporter } from '../../store';
import {
  buildOf,
  doesNothing,
  isCompiled,
  isLuaScript,
  writeCob,
  type ScriptedUnit,
  type Take,
  type UnitType,
} from '../core';
import { WRITE_ANIMATION } from './jobs';
import { takeOf } from './take';
import { hasErrorsInWords } from './unit-words';
import { fileInEditor, hasLuaScript, unitInFocus } from './units';

/** The loop, or else all that has been played. */
export function exportedFrames({ ui }: State, { frames }: Take): readonly [from: number, to: number] {
  const [from, to] = ui.bench.loop ?? [0, Infinity];
  return [Math.min(from, frames.length - 1), Math.min(to, frames.length - 1)];
}

function unitToExport({ store }: Context): ScriptedUnit {
  const unit = unitInFocus(store.getState())?.unit;
  if (!unit) throw new InputError('This level has no scripted unit to export.');
  return unit;
}

/** A model that came without its script gets an empty one here, which must not pass for the real one. */
function warnIfEmpty({ store }: Context, type: UnitType, fileName: string): void {
  const { rig, isStale } = buildOf(type);
  if (!isStale && !rig.lua && doesNothing(rig.program))
    notify(store, 'warning', `${fileName}: this script is empty, and moves nothing.`);
}

/** `file` is the script unless given. */
function writeSource(context: Context, file?: NamedBytes): NamedBytes {
  const { store } = context;
  const { type } = unitToExport(context);
  const { script } = type;
  if (isCompiled(script)) throw new InputError(`${script.name}: it came without its source, so there is no .bos.`);
  const { name, bytes } = file ?? script;
  if (buildOf(type).isStale)
    notify(store, 'warning', `${hasErrorsInWords(type)}. ${name} was exported as it is, and the Log lists them.`);
  if (name === script.name) warnIfEmpty(context, type, name);
  else notify(store, 'warning', `${name} is only an include. The unit's source is ${script.name}, in Export unit.`);
  return { name: name.replace(/^.*\//, ''), bytes };
}

function writeCompiled(context: Context): NamedBytes {
  const { type } = unitToExport(context);
  const { script } = type;
  if (isLuaScript(script))
    throw new InputError(`${script.name}: the engine runs Lua as it is, so there is no .cob of it.`);
  const { rig, isStale } = buildOf(type);
  if (isStale) throw new InputError(`${hasErrorsInWords(type)}, so there is no .cob of it yet.`);
  const name = `${stemOf(script.name)}.cob`;
  warnIfEmpty(context, type, name);
  return { name, bytes: isCompiled(script) ? script.bytes : writeCob(rig.program) };
}

async function writeAnimation(context: Context): Promise<NamedBytes> {
  const unit = unitToExport(context);
  const state = context.store.getState();
  const take = takeOf(state);
  if (!take) throw new InputError('There are no frames to export until the unit has played in Script mode.');
  const [from, to] = exportedFrames(state, take);
  const name = `${stemOf(unit.type.script.name)}.glb`;
  const bytes = await context.runJob(`Writing ${name}`, WRITE_ANIMATION, [unit, take.frames.slice(from, to + 1)]);
  if (buildOf(unit.type).isStale) {
    const shown = unit.type.lastGood ? 'the last good script' : 'the model at rest';
    notify(context.store, 'warning', `${hasErrorsInWords(unit.type)}, so ${name} shows ${shown}.`);
  }
  return { name, bytes };
}

const FOR_SPRING = { group: 'For Spring', purposes: ['any', 'spring'] } as const;

function hasSource(state: State): boolean {
  const script = unitInFocus(state)?.unit.type.script;
  return script !== undefined && !isCompiled(script);
}

export const UNIT_EXPORTERS: readonly StateExporter[] = [
  {
    id: 'bos',
    label: "The unit's script (.bos or .lua)",
    ...FOR_SPRING,
    isOffered: hasSource,
    write: (context) => writeSource(context),
  },
  {
    id: 'source',
    label: 'The script or include that is in the editor',
    write: (context) => writeSource(context, fileInEditor(context.store.getState())),
  },
  {
    id: 'cob',
    label: "The unit's compiled script (.cob)",
    ...FOR_SPRING,
    isOffered: (state) => unitInFocus(state) !== undefined && !hasLuaScript(state),
    write: writeCompiled,
  },
  {
    id: 'animation',
    label: "The unit's animation (.glb)",
    ...FOR_SPRING,
    isOffered: (state) => takeOf(state) !== null,
    write: writeAnimation,
  },
];
