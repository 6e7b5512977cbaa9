// Exports a level as a playable map. Baking the texture is most of the work, so the page shares that among its workers.
import { stemOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { writeZip } from '../../../common/zip';
import { announceExport, defineJob, resampledLevel, runSpread, shareableLevelFile, whileBusy } from '../../../store';
import type { Context, FileOptions, JobContext, Level, LevelExporter, StateExporter } from '../../../store';
import { withPurpose, type MapFit, type TerrainExport } from '../../../terrain/core';
import { loadMapFiles, type NewTiles } from '../../core';
import { skyOf } from './sky';

export const SDZ_EXPORT_ID = 'sdz';
/** The share of the time that baking takes. */
const BAKING_SHARE = 0.9;

interface MapRequest {
  readonly level: Level;
  readonly fit: MapFit;
  /** The map's own, and that of its file for messages. */
  readonly name: string;
  readonly fileName: string;
}

/** A worker keeps its request from strip to strip, and this with it. */
const workOf = memoByIdentity(async ({ level, fit, fileName }: MapRequest) => {
  const { draftMap, blockBakerOf, stripCountOf, tilesOfStrip } = await loadMapFiles();
  const draft = await draftMap(level, fit).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${fileName}: ${error.message}`) : error;
  });
  const bake = await blockBakerOf(draft.texture);
  const bakeStrip = (strip: number): NewTiles => tilesOfStrip(draft.texture, strip, bake);
  return { ...draft, stripCount: stripCountOf(draft.plan.frame), bakeStrip };
});

/** Bakes the strips too, unless they are given. */
async function writeMap(
  { registry, onProgress }: JobContext,
  request: MapRequest,
  baked?: readonly NewTiles[],
): Promise<TerrainExport> {
  const { sizeInGameWords, withCarriedLevel } = await loadMapFiles();
  const { level, name, fileName } = request;
  const work = await workOf(request);
  const { plan, stripCount } = work;
  const strips =
    baked ??
    Array.from({ length: stripCount }, (_, strip) => {
      onProgress((BAKING_SHARE * strip) / stripCount);
      return work.bakeStrip(strip);
    });
  onProgress(BAKING_SHARE);
  const { files, nameInGame, warnings } = await work.finish(name, await skyOf(registry, level), strips);

  function carriedLevelFile(): Uint8Array {
    const starts = level.springMap.starts.length > 0 ? level.springMap.starts : plan.starts;
    const springMap = { ...level.springMap, starts };
    return shareableLevelFile(registry, { ...level, name, terrain: withPurpose(level.terrain, 'spring'), springMap });
  }
  // What came from a map is all in the map again, and its texture is too large to be there twice.
  const isFromMap = plan.openedSmf !== undefined || level.terrain.picture !== undefined;
  return {
    bytes: writeZip(isFromMap ? files : withCarriedLevel(files, carriedLevelFile())),
    figures: [
      ['Map size', sizeInGameWords(plan.frame)],
      ['Name in the game', nameInGame],
    ],
    warnings: [...plan.warnings, ...warnings].map((warning) => `${fileName}: ${warning}`),
  };
}

/** None where few tiles are baked, since each worker would need a copy of the opened map. */
const COUNT_STRIPS = defineJob({
  id: 'spring.countStrips',
  keepsFirstArgument: true,
  async run(_, request: MapRequest) {
    const { texture, stripCount } = await workOf(request);
    return texture.keepsPicture ? 0 : stripCount;
  },
});

const BAKE_STRIP = defineJob({
  id: 'spring.bakeStrip',
  keepsFirstArgument: true,
  run: async (_, request: MapRequest, strip: number) => (await workOf(request)).bakeStrip(strip),
  transfers: ({ bytes }) => [bytes.buffer],
});

const WRITE_MAP = defineJob({
  id: 'spring.writeMap',
  keepsFirstArgument: true,
  run: writeMap,
  transfers: ({ bytes }) => [bytes.buffer],
});

export const MAP_JOBS = [COUNT_STRIPS, BAKE_STRIP, WRITE_MAP];

async function writeInWorkers({ store, workers }: Context, { fit = 'pad' }: FileOptions = {}): Promise<NamedBytes> {
  const { level } = store.getState();
  const request = { level, fit, name: level.name, fileName: `${level.name}.${SDZ_EXPORT_ID}` };
  const written = await whileBusy(store, `Writing ${request.fileName}`, async ({ signal, onProgress }) => {
    const stripCount = await workers.run(COUNT_STRIPS, [request], { signal });
    const runs = Array.from({ length: stripCount }, (_, strip): [MapRequest, number] => [request, strip]);
    const baking = { signal, onProgress: (share: number) => onProgress(BAKING_SHARE * share) };
    const strips = stripCount > 0 ? await runSpread(workers, BAKE_STRIP, runs, baking) : undefined;
    return workers.run(WRITE_MAP, [request, strips], { signal, onProgress });
  });
  announceExport(store, request.fileName, written);
  return { name: request.fileName, bytes: written.bytes };
}

/** The page calls `write`, and `convert` calls `writeLevel`. */
export const SDZ_EXPORTER: LevelExporter & StateExporter = {
  id: SDZ_EXPORT_ID,
  label: 'Playable Spring map (.sdz)',
  group: 'For Spring',
  leadsGroup: true,
  purposes: ['any', 'spring'],
  keywords: 'recoil smf smt mapinfo compile',
  hasSettings: true,
  write: writeInWorkers,
  writeLevel(registry, whole, fileName, options) {
    const { fit = 'pad', onProgress = () => undefined } = options;
    const level = resampledLevel(registry, whole, options);
    return writeMap({ registry, onProgress }, { level, fit, name: stemOf(fileName), fileName });
  },
};
