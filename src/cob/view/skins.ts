import { messageOf } from '../../common/errors';
import { haveSameItems } from '../../common/memo';
import { notify, requestRedraw, watch, type RunJob, type Store } from '../../store';
import { findExtra, pictureNamesOf, rigOf, type PieceModel, type Skin, type UnitType } from '../core';
import { READ_SKIN, skinOf } from '../model';

/** Textures smaller than this are decoded on the spot, which is quicker than starting a worker. */
const SMALL_BYTES = 200_000;

export interface Skins {
  /** Undefined until it has been decoded. */
  readonly of: (type: UnitType) => Skin | undefined;
  readonly whenLoaded: () => Promise<unknown>;
}

interface Loading {
  readonly pictures: readonly (Uint8Array | undefined)[];
  readonly done: Promise<void>;
  skin?: Skin | undefined;
}

/** Decodes the textures of the level's units as they come, and says what is wrong with them. */
export function createSkins(store: Store, runJob: RunJob): Skins {
  const loadings = new WeakMap<PieceModel, Loading>();

  function loadingOf(type: UnitType): Loading {
    const { model } = rigOf(type);
    const known = loadings.get(model);
    const pictures = pictureNamesOf(model).map((name) => findExtra(type, name)?.bytes);
    if (known && haveSameItems(known.pictures, pictures)) return known;
    const byteCount = pictures.reduce(
      (sum, bytes) => sum + (bytes?.length ?? 0),
      model.skin ? (type.model?.bytes.length ?? 0) : 0,
    );
    const decoding =
      byteCount < SMALL_BYTES ? skinOf(type) : runJob(`Reading the textures of ${type.name}`, READ_SKIN, [type]);
    function show(skin: Skin): void {
      loading.skin = skin;
      for (const problem of skin.problems) notify(store, 'warning', problem);
      requestRedraw(store);
    }
    const loading: Loading = {
      pictures,
      done: decoding.then(show, (error: unknown) => void notify(store, 'warning', messageOf(error))),
    };
    loadings.set(model, loading);
    return loading;
  }

  const whenLoaded = (): Promise<unknown> =>
    Promise.all(store.getState().level.cob.units.map(({ type }) => loadingOf(type).done));
  watch(
    store,
    ({ level }) => level.cob,
    () => void whenLoaded(),
  );
  return { of: (type) => loadings.get(rigOf(type).model)?.skin, whenLoaded };
}
