import { InputError } from './errors';
import { exp, log } from './portable-maths';
import type { ForPurposes } from './purpose';

export type ParamValue = number | string | boolean;

/** One description gives a parameter its control, its tooltip, its validation and its `get` and `set`. */
interface Described<State, Value> extends ForPurposes {
  readonly id: string;
  readonly label: string;
  readonly help: string;
  /** Other words by which Ctrl+K finds it, with spaces between. */
  readonly keywords?: string;
  /** What a reset restores. A readout has none. */
  readonly initial?: Value;
  /** What a reset restores, where that is not always `initial`. */
  readonly initialIn?: (state: State) => Value | undefined;
  /** Does the reset, where writing the initial value would not put all back: a cell may have been empty. */
  readonly restore?: (state: State) => State;
  readonly read: (state: State) => Value;
  /** Absent for a readout. May throw an InputError where the value clashes with another. */
  readonly write?: (state: State, value: Value) => State;
}

/** Maps values to and from a slider's travel, 0 to 1. */
export interface SliderScale {
  toTravel(value: number): number;
  fromTravel(travel: number): number;
}

export interface NumberParam<State> extends Described<State, number> {
  readonly kind: 'number';
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly decimals: number;
  /** Linear from min to max unless given; `false` for a plain field. */
  readonly slider?: false | ((state: State) => SliderScale);
  /** Shows the value in metres beside the game's own unit. */
  readonly metric?: { readonly unit: string; readonly perUnit: number };
  /** A length in metres is shown in the unit of the level's game, unless it has this. */
  readonly keepsMeters?: true;
  /** Whether a typed value must wait for Enter, because Esc could not take back all that writing it does. */
  readonly waitsForEnter?: (state: State) => boolean;
}

export interface SwitchParam<State> extends Described<State, boolean> {
  readonly kind: 'switch';
}

export interface ChoiceParam<State> extends Described<State, string> {
  readonly kind: 'choice';
  /** Labels by value. */
  readonly choices: Readonly<Record<string, string>>;
}

export type Param<State> = NumberParam<State> | SwitchParam<State> | ChoiceParam<State>;

export function linearScale(min: number, max: number): SliderScale {
  return { toTravel: (value) => (value - min) / (max - min), fromTravel: (travel) => min + travel * (max - min) };
}

export function logScale(min: number, max: number): SliderScale {
  const span = log(max / min);
  return {
    toTravel: (value) => log(Math.max(value, min) / min) / span,
    fromTravel: (travel) => min * exp(travel * span),
  };
}

/** `read` and `write` for a plain field. Writing the same value keeps the same state. */
export function field<State, Key extends keyof State>(
  key: Key,
): { read: (state: State) => State[Key]; write: (state: State, value: State[Key]) => State } {
  return {
    read: (state) => state[key],
    write: (state, value) => (state[key] === value ? state : { ...state, [key]: value }),
  };
}

type SwitchKey<State> = { [Key in keyof State]: State[Key] extends boolean ? Key : never }[keyof State];

/** A switch for a plain field. */
export function toggle<State>(id: string, label: string, help: string, key: SwitchKey<State>): Param<State> {
  const access = field<State, keyof State>(key) as unknown as Pick<SwitchParam<State>, 'read' | 'write'>;
  return { kind: 'switch', id, label, help, ...access };
}

/** Turns a parameter of one part into a parameter of the whole that holds it. */
export function within<Whole, Key extends keyof Whole>(key: Key, param: Param<Whole[Key]>): Param<Whole> {
  const { read, write, initialIn, restore } = param as Described<Whole[Key], ParamValue>;
  const slider = param.kind === 'number' && param.slider;
  const waitsForEnter = param.kind === 'number' && param.waitsForEnter;
  const part = field<Whole, Key>(key);
  return {
    ...param,
    read: (whole: Whole) => read(whole[key]),
    ...(write && { write: (whole: Whole, value: ParamValue) => part.write(whole, write(whole[key], value)) }),
    ...(slider && { slider: (whole: Whole) => slider(whole[key]) }),
    ...(initialIn && { initialIn: (whole: Whole) => initialIn(whole[key]) }),
    ...(restore && { restore: (whole: Whole) => part.write(whole, restore(whole[key])) }),
    ...(waitsForEnter && { waitsForEnter: (whole: Whole) => waitsForEnter(whole[key]) }),
  } as Param<Whole>;
}

/** Gives a parameter that names no default the value that it has in a fresh state. */
export function resetTo<State>(fresh: State, param: Param<State>): Param<State> {
  return (param.write ? { initial: param.read(fresh), ...param } : param) as Param<State>;
}

/** What a reset restores now. */
export function initialOf<State, Value>(
  { initial, initialIn }: Pick<Described<State, Value>, 'initial' | 'initialIn'>,
  state: State,
): Value | undefined {
  return initialIn?.(state) ?? initial;
}

/** What the parameter needs, in words, or undefined if the value is fine. */
export function unmetNeed<State>(param: Param<State>, value: unknown): string | undefined {
  switch (param.kind) {
    case 'number':
      return typeof value === 'number' && value >= param.min && value <= param.max
        ? undefined
        : `a number from ${param.min} to ${param.max}`;
    case 'switch':
      return typeof value === 'boolean' ? undefined : 'true or false';
    case 'choice':
      return typeof value === 'string' && Object.hasOwn(param.choices, value)
        ? undefined
        : `one of ${Object.keys(param.choices).join(', ')}`;
  }
}

export function writeParam<State>(param: Param<State>, state: State, value: unknown): State {
  const { write } = param as Described<State, unknown>;
  if (!write) throw new InputError(`${param.id} is read-only.`);
  const need = unmetNeed(param, value);
  if (need)
    throw new InputError(
      `${param.id} must be ${need}, not ${typeof value === 'string' ? `"${value}"` : String(value)}.`,
    );
  return write(state, value);
}
