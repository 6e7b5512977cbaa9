// Ctrl+K finds each function of the level's scripts, to run it or to show it.
import type { Command, State } from '../../store';
import { signatureOf, type Func } from '../core';
import { revealInEditor } from './drawer';
import { callFunction, restartScripts } from './run';

const PLACE = 'BSL functions';

export function runFunctionCommand({ name, parameters }: Func): Command {
  const isMain = name === 'main';
  return {
    id: `bsl.run.${name}`,
    label: `Run ${name}`,
    help: isMain ? 'Start the level again' : `Run ${signatureOf(name, parameters)}`,
    place: PLACE,
    run: ({ store }) => (isMain ? restartScripts(store) : callFunction(store, name)),
  };
}

export function showFunctionCommand({ name, at }: Func): Command {
  return {
    id: `bsl.show.${name}`,
    label: `Show ${name}`,
    help: `${at.file}, line ${at.line}`,
    place: PLACE,
    run: ({ store }) => revealInEditor(store, at),
  };
}

export function functionCommandsIn({ sim }: State): Command[] {
  const functions = [...sim.atmosphere.program.functions.values()];
  return functions.flatMap((func) => [runFunctionCommand(func), showFunctionCommand(func)]);
}
