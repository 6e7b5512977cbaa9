// Puts models that have been read into the level, and says what became of them.
import { InputError } from '../../common/errors';
import { counted, formatDecimal } from '../../common/text';
import { dismissOnChange, editPart, focusOf, notify, undo } from '../../store';
import type { Level, Opening, State, Store } from '../../store';
import { MAX_PROPS, sizeMetersOf, type ModelContent, type Prop, type PropModel } from '../core';
import { copyAsScenery, copyOnFreeGround, frameCopies } from './model-places';
import { modelFromFile, withModelFile, withoutModel } from './models';
import { updatePlaceSettings } from './state';

export interface ModelFile {
  readonly fileName: string;
  readonly content: ModelContent;
}

export interface ModelOpeningOptions {
  /** Whether a lone model is set down as scenery whatever its size, which is what programs rely on. */
  readonly isUnattended: boolean;
  /** Opens the same files as a unit, where they could be one. */
  readonly openAsUnit?: (() => void) | undefined;
}

/** A lone model that is wider than this is a place to stand in, such as a street. */
const SCENERY_METERS = 30;
const MAX_NAMED = 3;

export function sizeInWords(model: PropModel): string {
  const { x, y, z } = sizeMetersOf(model);
  const decimals = Math.max(x, y, z) < 2 ? 2 : 1;
  return `${[x, z, y].map((meters) => formatDecimal(meters, decimals)).join(' × ')} m`;
}

function namesOf(models: readonly PropModel[]): string {
  const names = models.map(({ fileName }) => fileName);
  return names.length > MAX_NAMED ? counted(names.length, 'model') : new Intl.ListFormat('en-GB').format(names);
}

function addedInWords(models: readonly PropModel[]): string {
  if (models.length === 1) {
    const model = models[0]!;
    return `${model.fileName} is a prop now: ${sizeInWords(model)}, at ${model.metersPerUnit} m to its unit. Place › Prop has it in its palette.`;
  }
  const scaled = models.filter(({ metersPerUnit }) => metersPerUnit !== 1);
  const but = scaled.length > 0 ? `, but as less in ${namesOf(scaled)}` : '';
  return `${namesOf(models)} are props now. One unit counts as 1 m${but}. Place › Prop has them in its palette.`;
}

export function updatedInWords({ placement }: Level, models: readonly PropModel[]): string {
  const ids = new Set(models.map(({ id }) => id));
  const copyCount = placement.props.filter(({ kind }) => ids.has(kind)).length;
  return `Updated ${namesOf(models)}: ${counted(copyCount, 'copy', 'copies')}.`;
}

export function modelsOpening(files: readonly ModelFile[], { isUnattended, openAsUnit }: ModelOpeningOptions): Opening {
  let placed: Prop[] = [];
  /** The level with the models in it, unless other files went in before them. */
  let withModelsAlone: Level | undefined;

  function firstCopyOf(model: PropModel, level: Level, state: State): Prop {
    if (level.placement.props.length >= MAX_PROPS)
      throw new InputError(`${model.fileName}: a level may have ${counted(MAX_PROPS, 'prop')}. Erase some first.`);
    const near = level.id === state.level.id ? focusOf(state) : { x: 0, z: 0 };
    const { x, z } = sizeMetersOf(model);
    const isScenery = files.length === 1 && (isUnattended || Math.max(x, z) > SCENERY_METERS);
    return isScenery ? copyAsScenery(level, model, near) : copyOnFreeGround(state, level, model, near);
  }

  /** Returns what takes the model out again, and nothing that was opened with it or done since. */
  function removerIn(store: Store, { id, name }: PropModel): () => void {
    const { level, history } = store.getState();
    return () => {
      if (level === withModelsAlone && store.getState().history === history) undo(store);
      else editPart(store, `Remove ${name}`, 'placement', (placement) => withoutModel(placement, id));
    };
  }

  return {
    apply(before, state) {
      let level = before;
      placed = [];
      for (const { fileName, content } of files) {
        const placement = withModelFile(level.placement, fileName, content);
        const model = placement.models.at(-1)!;
        if (placement !== level.placement) level = { ...level, placement };
        if (placement.props.some(({ kind }) => kind === model.id)) continue;
        const copy = firstCopyOf(model, level, state);
        placed.push(copy);
        level = { ...level, placement: { ...placement, props: [...placement.props, copy] } };
      }
      withModelsAlone = before === state.level ? level : undefined;
      return level;
    },
    show(store) {
      const { level } = store.getState();
      const models = files.map(({ fileName }) => modelFromFile(level.placement, fileName)!);
      const added = models.filter(({ id }) => placed.some(({ kind }) => kind === id));
      const updated = models.filter((model) => !added.includes(model));
      const last = models.at(-1)!;
      updatePlaceSettings(store, { kind: last.id });
      if (updated.length > 0) notify(store, 'info', updatedInWords(level, updated));
      if (added.length === 0) return;

      const removeModel = removerIn(store, last);
      const action = openAsUnit && {
        label: 'Make it a unit',
        run() {
          removeModel();
          openAsUnit();
        },
      };
      frameCopies(store, placed);
      const noticeId = notify(store, 'info', addedInWords(added), action);
      dismissOnChange(store, noticeId, (state) => modelFromFile(state.level.placement, last.fileName)?.content);
    },
  };
}
