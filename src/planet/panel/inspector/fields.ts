// A row for each field of a node. The rows of a type are made once, and read whichever node is selected.
import type { Controller, GUI } from 'lil-gui';
import { linearScale, logScale, type NumberParam } from '../../../common/params';
import { watch, type Gesture, type State, type Store } from '../../../store';
import { chooser } from '../../../ui/dom';
import { NumberControl } from '../../../ui/number-control';
import { addSwitchOrList, showWhile } from '../../../ui/panel';
import { resetButton, type Setting } from '../../../ui/reset';
import { addChoice, addColour } from '../../../ui/rows';
import {
  BASES,
  disconnected,
  FEATURE_METERS_RANGE,
  inputAt,
  isLink,
  sourcesFor,
  withField,
  type Field,
  type FieldValue,
  type NumberField,
  type Socket,
} from '../../core';
import { editGraph, editPlanet, planetOf } from '../../model';
import { presetOf } from '../preset-resets';

/** One field of the selected node. While another type is selected, it has no socket and reads as its default. */
export interface Binding<Value extends FieldValue = FieldValue> {
  readonly socketIn: (state: State) => Socket | undefined;
  readonly read: (state: State) => Value;
  readonly write: (value: Value, gesture?: Gesture) => void;
}

export function bindField(store: Store, field: Field, socketIn: Binding['socketIn']): Binding {
  return {
    socketIn,
    read(state) {
      const socket = socketIn(state);
      const value = socket && inputAt(planetOf(state), socket);
      return value === undefined || (field.isInput && isLink(value)) ? (field.initial ?? '') : value;
    },
    write(value, gesture) {
      const socket = socketIn(store.getState());
      if (socket) editPlanet(store, `Change ${field.label}`, (planet) => withField(planet, socket, value), gesture);
    },
  };
}

export function addNumber(
  folder: GUI,
  store: Store,
  { label, help, unit = '', range, isWhole }: Pick<Field, 'label' | 'help'> & Omit<NumberField, 'kind' | 'initial'>,
  { read, write, initialIn }: Setting<number>,
): NumberControl {
  const { min, max } = range ?? { min: -1e15, max: 1e15 };
  const scale = range === FEATURE_METERS_RANGE ? logScale(1, 2e7) : max - min <= 10 && linearScale(min, max);
  const decimals = isWhole ? 0 : !scale ? 8 : unit ? 1 : 3;
  const param: NumberParam<State> = {
    kind: 'number',
    keepsMeters: true,
    id: label,
    ...{ label, help, unit, min, max, decimals, read },
    ...(initialIn && { initialIn }),
    slider: scale && (() => scale),
    // It only marks the field as editable: the control writes through the function below.
    write: (state) => state,
  };
  const control = new NumberControl(folder, store, param, (value, gesture) =>
    write(isWhole ? Math.round(value) : value, gesture),
  );
  control.domElement.title = help;
  return control.name(label);
}

/** The keyboard's way to connect. It lists only what may be connected, so never Altitude for Mountain Height. */
function addSourceChooser(folder: GUI, store: Store, field: Field, { socketIn }: Binding): void {
  const unconnected =
    { vector: 'World Position', colour: field.isRequired ? 'A colour' : 'Tints by altitude' }[field.kind as string] ??
    'A number';
  function write(id: string): void {
    const socket = socketIn(store.getState())!;
    if (id === '') editGraph(store, 'Disconnect nodes', (planet) => disconnected(planet, socket));
    else editGraph(store, 'Connect nodes', (planet) => withField(planet, socket, id));
  }
  function read(state: State): string {
    const socket = socketIn(state);
    const input = socket && inputAt(planetOf(state), socket);
    return isLink(input) ? input : '';
  }
  const list = chooser(`${field.label} from`, write);
  const reset = resetButton(store, { read, write, initialIn: () => '' }, () => `${unconnected}, unconnected`);
  addChoice(folder, field.label, list.root, reset).title = field.help;
  function show(): void {
    const planet = planetOf(store.getState());
    const socket = socketIn(store.getState());
    if (!socket) return;
    list.show(
      [
        ['', unconnected],
        ...sourcesFor(planet, socket)
          .sort()
          .map((id) => [id, `← ${id}`] as const),
      ],
      read(store.getState()),
    );
  }
  watch(store, planetOf, show);
  watch(store, ({ ui }) => ui.planet.nodeId, show);
}

/** What the planet's preset has in a field, or for a node that was added, its default. A user's own planet has neither. */
function presetValueOf(state: State, field: Field, { socketIn }: Binding): FieldValue | undefined {
  const preset = presetOf(state)?.planet;
  const socket = socketIn(state);
  if (!preset || !socket) return undefined;
  const isInPreset =
    socket.nodeId === null || preset.nodes[socket.nodeId]?.type === planetOf(state).nodes[socket.nodeId]?.type;
  const value = isInPreset ? inputAt(preset, socket) : undefined;
  return value === undefined || (field.isInput && isLink(value)) ? field.initial : value;
}

/** A position has none, and nor has the Colour output: they can only be connected. */
function addValue(folder: GUI, store: Store, field: Field, binding: Binding): Controller | undefined {
  const resettable = { ...binding, initialIn: (state: State) => presetValueOf(state, field, binding) };
  if (field.kind === 'number') return addNumber(folder, store, field, resettable as Setting<number>);
  const setting = resettable as Setting<string>;
  if (field.kind === 'colour' && field.isRequired) return addColour(folder, store, field, setting);
  if (field.kind !== 'basis' && field.kind !== 'switch') return undefined;
  return addSwitchOrList(folder, store, setting, field.kind === 'basis' ? BASES : undefined);
}

export function addField(folder: GUI, store: Store, field: Field, binding: Binding): void {
  if (field.isInput) addSourceChooser(folder, store, field, binding);
  const control = addValue(folder, store, field, binding);
  const { socketIn } = binding;
  if (!control) return;
  control.name(field.label).domElement.title = field.help;
  control.domElement.classList.toggle('under-source', field.isInput === true);
  const isConnected = (state: State, socket = socketIn(state)): boolean =>
    socket !== undefined && isLink(inputAt(planetOf(state), socket));
  if (field.isInput) showWhile(store, (state) => !isConnected(state), [control]);
}
