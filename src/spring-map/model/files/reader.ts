// Opens a Spring map whole: its ground and texture, and then its starts, metal, vents and features.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { readZip } from '../../../common/zip';
import type { ModelContent, Placement } from '../../../placement/core';
import { modelFromFile, withModelFile, withModelReplaced } from '../../../placement/model';
import { levelFromEntries, unknownSectionsInWords } from '../../../store';
import type { GroundFile, Level, MapReader, Registry } from '../../../store';
import type { ImportOptions } from '../../../terrain/core';
import { ELMOS_PER_METER, isFeatureModel, loadMapFiles, modelFileNameOf, propOfFeature } from '../../core';
import type { MapContents, SpringMap } from '../../core';

/** What a map brings besides its ground. */
interface Furnishing {
  readonly springMap: SpringMap;
  readonly features: MapContents['features'];
  readonly models: ReadonlyMap<string, ModelContent>;
}

async function read(registry: Registry, smf: NamedBytes, options: ImportOptions): Promise<GroundFile> {
  const { mapSourceOf, openWholeMap, carriedLevelIn, withoutCarriedLevel, CARRIED_LEVEL_PATH } = await loadMapFiles();
  const { name } = smf;
  const source = mapSourceOf(smf, options);
  const carried = carriedLevelIn(new Map([...source.files, [source.smfPath, smf.bytes]]));
  if (carried) {
    const level = levelFromEntries(
      registry,
      CARRIED_LEVEL_PATH,
      await readZip({ name: CARRIED_LEVEL_PATH, bytes: carried }),
    );
    return { kind: 'level', name, level, warnings: unknownSectionsInWords(name, level) };
  }

  const { rest, ...ground } = await openWholeMap({ ...source, files: withoutCarriedLevel(source.files) });
  if (!rest) return { kind: 'terrain', name, ...ground };
  const { opened, contents } = rest;
  const { starts, spots, features } = contents;
  const models = await (await import('./feature-models')).readFeatureModels(opened.files, contents, options.onProgress);
  const vents = features.flatMap(({ isVent, stance }) => (isVent && stance ? stance : []));
  const springMap = { starts, metalSpots: spots.map(({ spot }) => spot), vents, opened };
  const furnishing: Furnishing = { springMap, features, models: models.contents };
  const isChanged = source.files.has(CARRIED_LEVEL_PATH);
  const warnings = [
    ...(isChanged ? ['it has changed since it was exported, so it opens as a map, without its layers and paths.'] : []),
    ...models.warnings,
  ].map((warning) => `${name}: ${warning}`);
  return {
    kind: 'terrain',
    name,
    ...ground,
    warnings: [...ground.warnings, ...warnings],
    map: { extension: 'smf', levelName: rest.name, furnishing },
  };
}

/** The models of an earlier map went with its features. Where the level has no more room, stand-ins show. */
function withFeatureModels(placement: Placement, models: Furnishing['models']): Placement {
  let filled: Placement = { ...placement, models: placement.models.filter((model) => !isFeatureModel(model)) };
  for (const [fileName, content] of models) {
    try {
      filled = withModelFile(filled, fileName, content);
    } catch (error) {
      if (error instanceof InputError) break;
      throw error;
    }
    filled = withModelReplaced(filled, { ...modelFromFile(filled, fileName)!, metersPerUnit: 1 / ELMOS_PER_METER });
  }
  return filled;
}

function furnish(level: Level, { springMap, features, models }: Furnishing): Level {
  const placement = withFeatureModels(level.placement, models);
  const byFileName = new Map(placement.models.map((model) => [model.fileName, model]));
  const props = features.flatMap(({ feature: { type }, isVent, stance }) =>
    stance && !isVent ? propOfFeature(type, stance, byFileName.get(modelFileNameOf(type))) : [],
  );
  return { ...level, springMap, placement: { ...placement, props } };
}

export const SPRING_MAP_READER: MapReader<Furnishing> = { extension: 'smf', read, furnish };
