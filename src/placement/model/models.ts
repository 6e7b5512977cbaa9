// The level's own models: reading one in, changing its settings and removing it.
import { sameBytes, stemOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { logScale, type NumberParam } from '../../common/params';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import { MAX_NAME_LENGTH } from '../../common/schema';
import { bufferBytesOnlyIn, defineJob, editPart } from '../../store';
import type { Command, LevelDocument, State, Store } from '../../store';
import {
  arraysOf,
  byteCountOf,
  FLY_OVER_RANGE,
  flyOverUnitsOf,
  guessMetersPerUnit,
  METERS_PER_UNIT_RANGE,
  MODEL_LIMITS,
  modelOf,
  readPropModel,
} from '../core';
import type { ModelContent, ModelReading, Placement, PropModel, SourceFile } from '../core';

export const READ_MODEL = defineJob({
  id: 'model.read',
  run: ({ onProgress }, file: SourceFile, others: readonly SourceFile[]) => readPropModel(file, others, onProgress),
  transfers: ({ content }: ModelReading) => Object.values(arraysOf(content)).map(({ buffer }) => buffer),
});

/** Letter case aside, as most disks have it. */
export function modelFromFile({ models }: Placement, fileName: string): PropModel | undefined {
  return models.find((model) => model.fileName.toLowerCase() === fileName.toLowerCase());
}

function isSameContent(a: ModelContent, b: ModelContent): boolean {
  const bytesIn = (content: ModelContent): Uint8Array[] =>
    Object.values(arraysOf(content)).map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  const others = bytesIn(b);
  return (
    JSON.stringify(a.parts) === JSON.stringify(b.parts) &&
    bytesIn(a).every((bytes, at) => sameBytes(bytes, others[at]!))
  );
}

/** A file that has not changed keeps the content that the level has, so that the history does not hold it twice. */
export function sharedContent(placement: Placement, fileName: string, content: ModelContent): ModelContent {
  const present = modelFromFile(placement, fileName)?.content;
  return present && isSameContent(present, content) ? present : content;
}

function newModel({ models }: Placement, fileName: string, content: ModelContent): PropModel {
  const number = 1 + Math.max(0, ...models.map(({ id }) => Number(id.replace('model-', ''))));
  const name = stemOf(fileName.split('/')[0]!);
  return { id: `model-${number}`, name, fileName, metersPerUnit: guessMetersPerUnit(content.size), content };
}

/** Its settings stay, but for a unit that was only ever guessed. */
function updatedModel(old: PropModel, content: ModelContent): PropModel {
  const isGuessed = old.metersPerUnit === guessMetersPerUnit(old.content.size);
  return { ...old, content, metersPerUnit: isGuessed ? guessMetersPerUnit(content.size) : old.metersPerUnit };
}

/** Adds a model, or updates the one from a file of this name. Either way it is the last of the list. */
export function withModelFile(placement: Placement, fileName: string, content: ModelContent): Placement {
  const old = modelFromFile(placement, fileName);
  if (old?.content === content && old === placement.models.at(-1)) return placement;
  const model = old ? updatedModel(old, content) : newModel(placement, fileName, content);
  const models = [...placement.models.filter((other) => other !== old), model];
  const { count, totalMebibytes } = MODEL_LIMITS;
  if (models.length > count) throw new InputError(`${fileName}: a level may have ${count} models. Remove some first.`);
  if (models.reduce((sum, each) => sum + byteCountOf(each.content), 0) > totalMebibytes * 2 ** 20)
    throw new InputError(
      `${fileName}: a level's models may take ${totalMebibytes} MiB when unpacked. Remove some first.`,
    );
  return { ...placement, models };
}

/** Puts a model in place of the one with its id, unless their settings are the same. */
export function withModelReplaced(placement: Placement, model: PropModel): Placement {
  const old = modelOf(placement, model.id)!;
  if ((['name', 'metersPerUnit', 'flyOverUnits'] as const).every((key) => model[key] === old[key])) return placement;
  return { ...placement, models: placement.models.map((each) => (each === old ? model : each)) };
}

/** Its copies go with it. */
export function withoutModel(placement: Placement, id: string): Placement {
  const props = placement.props.filter(({ kind }) => kind !== id);
  const models = placement.models.filter((model) => model.id !== id);
  return { ...placement, models, props: props.length < placement.props.length ? props : placement.props };
}

/** A newer file replaces a model's content, and none of the settings that the user gave it. */
export function modelDocumentsOf(models: readonly PropModel[]): LevelDocument[] {
  return models.map(({ id, fileName, content }) => ({ key: `models/${id}`, name: fileName, content: [content] }));
}

export function modelBytesOnlyIn(placement: Placement, neighbour: Placement): number {
  const arraysIn = ({ models }: Placement): ArrayBufferView[] =>
    models.flatMap(({ content }) => Object.values(arraysOf(content)));
  return placement.models === neighbour.models ? 0 : bufferBytesOnlyIn(arraysIn(placement), arraysIn(neighbour));
}

/** The one that is chosen in the palette, if that is one of the user's. */
export function chosenModelIn({ level, ui }: Pick<State, 'level' | 'ui'>): PropModel | undefined {
  return modelOf(level.placement, ui.place.kind);
}

/** A name that is left empty changes nothing. */
export function renameChosenModel(store: Store, typed: string): void {
  const model = chosenModelIn(store.getState());
  const name = typed.trim().slice(0, MAX_NAME_LENGTH);
  if (model && name !== '')
    editPart(store, 'Rename a model', 'placement', (placement) => withModelReplaced(placement, { ...model, name }));
}

function withChosenModel(state: State, id: string, change: (model: PropModel) => PropModel): State {
  const model = chosenModelIn(state);
  if (!model) throw new InputError(`${id}: no model of yours is chosen. Open a glTF or an OBJ first.`);
  const placement = withModelReplaced(state.level.placement, change(model));
  return placement === state.level.placement ? state : { ...state, level: { ...state.level, placement } };
}

function withoutFlyOver(model: PropModel): PropModel {
  const changed = { ...model };
  delete changed.flyOverUnits;
  return changed;
}

/** Of a plain copy. Unless the model has a height of its own, that follows from its size. */
function flyOverOf(model: PropModel | undefined): number {
  return model ? flyOverUnitsOf({ models: [model] }, { kind: model.id, x: 0, z: 0, headingDegrees: 0, scale: 1 }) : 0;
}

export const MODEL_PARAMS: readonly NumberParam<State>[] = [
  {
    kind: 'number',
    id: 'model.scale',
    ...METERS_PER_UNIT_RANGE,
    label: 'One unit is',
    help: "The length of one unit of the chosen model's file: 1 m in glTF, 0.01 m in Unreal and 0.1 m in Oni. It sizes every copy.",
    unit: 'm',
    keepsMeters: true,
    decimals: 4,
    initial: 1,
    slider: () => logScale(0.01, 10),
    read: (state) => chosenModelIn(state)?.metersPerUnit ?? 1,
    write: (state, metersPerUnit) => withChosenModel(state, 'model.scale', (model) => ({ ...model, metersPerUnit })),
  },
  {
    kind: 'number',
    id: 'model.flyOver',
    ...FLY_OVER_RANGE,
    label: 'Fly-over height',
    purposes: FLIGHT_PURPOSES,
    help: 'How far the chosen model lifts flyers, unless a copy has a height of its own. It starts as the height of a building.',
    unit: 'u',
    decimals: 0,
    slider: false,
    initialIn(state) {
      const model = chosenModelIn(state);
      return flyOverOf(model && withoutFlyOver(model));
    },
    restore: (state) => withChosenModel(state, 'model.flyOver', withoutFlyOver),
    read: (state) => flyOverOf(chosenModelIn(state)),
    write: (state, flyOverUnits) => withChosenModel(state, 'model.flyOver', (model) => ({ ...model, flyOverUnits })),
  },
];

export const ADD_MODELS: Command = {
  id: 'model.add',
  label: 'Add models…',
  help: 'Open glTF, GLB or OBJ files as props, with their materials and pictures',
  keywords: 'import mesh prop asset gltf glb obj',
  run: ({ chooseFiles }) => chooseFiles(),
};

export const REMOVE_MODEL: Command = {
  id: 'model.remove',
  label: 'Remove the model',
  help: 'Take the model that is chosen in the palette out of the level, with every copy of it',
  when: (state) => chosenModelIn(state) !== undefined,
  run({ store }) {
    const { id, name } = chosenModelIn(store.getState())!;
    editPart(store, `Remove ${name}`, 'placement', (placement) => withoutModel(placement, id));
  },
};
