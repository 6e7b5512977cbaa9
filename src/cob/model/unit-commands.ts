// The commands of the Unit panel: orders for the unit on the workbench, and choosing or removing it.
import { setParam, type Command, type State } from '../../store';
import { latestGait, SPEED_RANGE, VALUE, type Gait, type UnitSim, type UnitTask } from '../core';
import { updateBench } from './bench-ui';
import { SCRIPT_MODE } from './mode';
import { callFunction, functionToCall, giveOrder, hitUnit, orderedTask, toggleTask } from './orders';
import { takeOf } from './take';
import { hasUnit, removeUnitInFocus, unitInFocus } from './units';

const FOR_UNIT = { modes: [SCRIPT_MODE.id], place: 'Unit', when: hasUnit };
const FOR_LIVING_UNIT = { ...FOR_UNIT, when: isAlive };

function isAlive(state: State): boolean {
  return hasUnit(state) && !takeOf(state)?.sim.death;
}

function switchOrder(
  kind: 'patrol' | 'walk' | 'activate',
  label: string,
  help: string,
  test: (unit: UnitSim) => boolean,
): Command {
  function isOn(state: State): boolean {
    const take = takeOf(state);
    return take !== null && test(take.sim);
  }
  return {
    ...FOR_LIVING_UNIT,
    id: `cob.${kind}`,
    label,
    help,
    isOn,
    run: ({ store }) => giveOrder(store, { kind, isOn: !isOn(store.getState()) }),
  };
}

function taskOrder(kind: UnitTask['kind'], label: string, help: string): Command {
  return {
    ...FOR_LIVING_UNIT,
    id: `cob.${kind}`,
    label,
    help,
    isOn: (state) => orderedTask(state)?.kind === kind,
    run: ({ store }) => toggleTask(store, kind),
  };
}

/** In the order of their buttons. */
export const ORDER_COMMANDS: readonly Command[] = [
  switchOrder('patrol', 'Patrol', 'Walk, halt and fire in turn. Any other order takes over.', (unit) => unit.patrols),
  {
    ...switchOrder(
      'walk',
      'Walk',
      'Along its route: StartMoving and StopMoving',
      (unit) => unit.isMoving && !unit.patrols,
    ),
    when: (state) => isAlive(state) && unitInFocus(state)?.unit.elmosPerSecond !== 0,
  },
  taskOrder('attack', 'Attack', 'Aim and fire at the target. Click the ground to put that, and drag it.'),
  switchOrder('activate', 'Activate', 'Activate and Deactivate', (unit) =>
    Boolean(unit.machine.unitValues[VALUE.ACTIVATION]),
  ),
  taskOrder('work', 'Construct', 'Work as a builder on the target: StartBuilding and StopBuilding'),
  {
    ...FOR_LIVING_UNIT,
    id: 'cob.hit',
    label: 'Hit',
    help: 'Take a fifth of its health, from the side of the target: HitByWeapon',
    run: ({ store }) => hitUnit(store),
  },
  {
    ...FOR_LIVING_UNIT,
    id: 'cob.kill',
    label: 'Kill',
    help: 'Killed, with the severity below',
    run: ({ store }) => giveOrder(store, { kind: 'kill', severity: store.getState().ui.bench.severity }),
  },
  {
    ...FOR_UNIT,
    id: 'cob.build',
    label: 'Rebuild',
    keywords: 'build anew respawn',
    help: 'Create it again, unbuilt, and build it in 100 frames',
    run: ({ store }) => giveOrder(store, { kind: 'build' }),
  },
];

export const CALL_FUNCTION: Command = {
  ...FOR_UNIT,
  id: 'cob.call',
  label: 'Call',
  labelIn: (state) => `Call ${functionToCall(state) ?? 'a function'}`,
  help: 'Call it now. What it returns is in the log.',
  when: (state) => functionToCall(state) !== undefined,
  run: ({ store }) => callFunction(store),
};

export function footSlideOf(state: State): Gait['slide'] {
  const take = takeOf(state);
  return take ? latestGait(take)?.slide : undefined;
}

/** 0 until the unit has walked. */
function speedOfFeet(state: State): number {
  return Number((footSlideOf(state)?.matchingElmosPerSecond ?? 0).toFixed(1));
}

export const MATCH_SPEED: Command = {
  ...FOR_UNIT,
  id: 'cob.matchSpeed',
  label: 'Match speed to feet',
  help: 'Set the speed at which the feet slide least',
  when: (state) => speedOfFeet(state) > 0 && speedOfFeet(state) <= SPEED_RANGE.max,
  run: ({ store }) => setParam(store, 'unit.speed', speedOfFeet(store.getState())),
};

export const OPEN_GAME: Command = {
  id: 'cob.openGame',
  label: 'Open a game…',
  help: "Choose a game's folder. Open takes a unit's files, or a zip.",
  place: 'Unit',
  run: ({ chooseFolder }) => chooseFolder(),
};

export const REMOVE_UNIT: Command = {
  ...FOR_UNIT,
  id: 'cob.remove',
  label: 'Remove unit',
  help: 'Take it off the level',
  run: ({ store }) => removeUnitInFocus(store),
};

export const CHOOSE_GAME_UNIT: Command = {
  ...FOR_UNIT,
  id: 'cob.chooseUnit',
  label: "Game's units…",
  help: 'Choose another unit of the game that was opened',
  when: ({ ui }) => ui.bench.game !== null,
  run: ({ store }) => updateBench(store, { isChoosing: true }),
};

export const UNIT_COMMANDS = [...ORDER_COMMANDS, CALL_FUNCTION, MATCH_SPEED, OPEN_GAME, REMOVE_UNIT, CHOOSE_GAME_UNIT];
