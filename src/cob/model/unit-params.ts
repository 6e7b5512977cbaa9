// The parameters of the unit in focus.
import { baseNameOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { linearScale, logScale, type Param } from '../../common/params';
import { withItem, type State } from '../../store';
import {
  ALTITUDE_RANGE,
  changedType,
  ELMOS_PER_METER,
  hoverElmosOf,
  MAX_HEADCOUNT,
  SPEED_RANGE,
  TEAM_COLOURS,
  type AngularConstant,
  type Engine,
  type GameUnit,
  type LinearConstant,
  type ScriptedUnit,
  type Team,
  type UnitType,
} from '../core';
import { STOCK_UNIT } from './stock';
import { UNIT_THING } from './things';
import { unitInFocus, withTypesChanged, type UnitInFocus } from './units';

const unitOf = (state: State): Omit<ScriptedUnit, 'route'> => unitInFocus(state)?.unit ?? STOCK_UNIT;

/** What the open game's definition says of the unit, which is what a reset should bring back. */
function definitionOf(state: State): GameUnit | undefined {
  const { name, model } = unitOf(state).type;
  // Each side of a game may have its Commander.
  return state.ui.bench.game?.units.find(
    (unit) => unit.title === name && baseNameOf(unit.model?.path ?? '') === baseNameOf(model?.name ?? ''),
  );
}

/** The walker's values would be wrong for a user's unit. Where its own are not known, it stays as it is and shows no reset. */
function stockOrPresent(state: State): Omit<ScriptedUnit, 'route'> {
  return unitOf(state).type.name === STOCK_UNIT.type.name ? STOCK_UNIT : unitOf(state);
}

function focusOrFail(state: State): UnitInFocus {
  const focus = unitInFocus(state);
  if (!focus) throw new InputError('This level has no scripted unit.');
  return focus;
}

function withField<Key extends keyof ScriptedUnit>(state: State, key: Key, value: ScriptedUnit[Key]): State {
  const { unit, index } = focusOrFail(state);
  return unit[key] === value
    ? state
    : { ...state, level: withItem(state.level, { kind: UNIT_THING, index }, { ...unit, [key]: value }) };
}

function withSettings(state: State, settings: Partial<UnitType>): State {
  const { type } = focusOrFail(state).unit;
  const isSame = Object.entries(settings).every(([key, value]) => type[key as keyof UnitType] === value);
  if (isSame) return state;
  return { ...state, level: withTypesChanged(state.level, [{ before: type, after: changedType(type, settings) }]) };
}

/** A unit on the ground has no altitude, so that its level needs no newer version of the section. */
function withAltitude(state: State, elmos: number): State {
  const { unit, index } = focusOrFail(state);
  const { altitudeElmos = 0, ...grounded } = unit;
  if (elmos === altitudeElmos) return state;
  const changed = elmos > 0 ? { ...grounded, altitudeElmos: elmos } : grounded;
  return { ...state, level: withItem(state.level, { kind: UNIT_THING, index }, changed) };
}

export const UNIT_PARAMS: readonly Param<State>[] = [
  {
    kind: 'number',
    id: 'unit.speed',
    initial: STOCK_UNIT.elmosPerSecond,
    initialIn: (state) => definitionOf(state)?.elmosPerSecond ?? stockOrPresent(state).elmosPerSecond,
    label: 'Speed',
    help: "Elmos a second: 30 times a definition's maxvelocity. At 0 it is a building.",
    unit: 'e/s',
    metric: { unit: 'm/s', perUnit: 1 / ELMOS_PER_METER },
    ...SPEED_RANGE,
    decimals: 1,
    slider: () => linearScale(0, 150),
    read: (state) => unitOf(state).elmosPerSecond,
    write: (state, speed) => withField(state, 'elmosPerSecond', speed),
  },
  {
    kind: 'number',
    id: 'unit.altitude',
    initial: 0,
    initialIn: (state) => hoverElmosOf(unitOf(state).type, definitionOf(state)?.canFly),
    label: 'Altitude',
    help: 'How far above the ground or the water an aircraft flies. At 0 the unit stands on the ground.',
    unit: 'e',
    metric: { unit: 'm', perUnit: 1 / ELMOS_PER_METER },
    ...ALTITUDE_RANGE,
    decimals: 0,
    slider: () => linearScale(0, 200),
    read: (state) => unitOf(state).altitudeElmos ?? 0,
    write: withAltitude,
  },
  {
    kind: 'number',
    id: 'unit.count',
    label: 'Count',
    help: 'With more than one, the others march in ranks around it.',
    unit: '×',
    min: 1,
    max: MAX_HEADCOUNT,
    decimals: 0,
    initial: 1,
    slider: () => logScale(1, 1000),
    read: (state) => unitOf(state).count,
    write: (state, count) => withField(state, 'count', Math.round(count)),
  },
  {
    kind: 'choice',
    id: 'unit.team',
    initial: STOCK_UNIT.team,
    label: 'Team colour',
    help: "It shows where the first texture's alpha is high.",
    choices: Object.fromEntries(
      Object.keys(TEAM_COLOURS).map((team) => [team, team.replace(/^./, (first) => first.toUpperCase())]),
    ),
    read: (state) => unitOf(state).team,
    write: (state, team) => withField(state, 'team', team as Team),
  },
  {
    kind: 'switch',
    id: 'unit.upright',
    initial: STOCK_UNIT.isUpright,
    initialIn: (state) => definitionOf(state)?.isUpright ?? stockOrPresent(state).isUpright,
    label: 'Upright',
    help: 'Otherwise it tilts with the ground, as a vehicle does.',
    read: (state) => unitOf(state).isUpright,
    write: (state, isUpright) => withField(state, 'isUpright', isUpright),
  },
  {
    kind: 'choice',
    id: 'unit.engine',
    initial: 'spring',
    initialIn: (state) => stockOrPresent(state).type.engine ?? 'spring',
    label: 'Engine',
    help: "Today's games run on Recoil. It can scale a piece, and moves a glTF's nodes on their own axes, with z up.",
    choices: { spring: 'Spring 106', recoil: 'Recoil' },
    read: (state) => unitOf(state).type.engine ?? 'spring',
    write: (state, engine) =>
      engine === (unitOf(state).type.engine ?? 'spring') ? state : withSettings(state, { engine: engine as Engine }),
  },
  {
    kind: 'choice',
    id: 'unit.linear',
    initial: String(STOCK_UNIT.type.linear),
    initialIn: (state) => String(stockOrPresent(state).type.linear),
    label: '[1] is',
    help: 'The linear constant. Neither .bos nor .cob records it, but with both at hand it is worked out.',
    choices: { 65536: '65536: 1 elmo', 163840: '163840: 2.5 elmos' },
    read: (state) => String(unitOf(state).type.linear),
    write: (state, linear) => withSettings(state, { linear: Number(linear) as LinearConstant, isLinearChosen: true }),
  },
  {
    kind: 'choice',
    id: 'unit.angular',
    initial: STOCK_UNIT.type.angular,
    label: '<1> is',
    help: 'Compilers use 182, so <360> falls 16 short of a full circle. The wiki gives the exact value.',
    choices: { usual: '182: as compilers', exact: '65536 / 360: exact' },
    read: (state) => unitOf(state).type.angular,
    write: (state, angular) => withSettings(state, { angular: angular as AngularConstant }),
  },
];
