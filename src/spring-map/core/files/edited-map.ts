// A level as the files of the map that it was opened from. Only what was edited is written anew.
import { asciiBytes, stemOf, type NamedBytes } from '../../../common/bytes';
import { numberAt, textAt } from '../../../common/data-table';
import type { Place, Stance } from '../../../common/maths';
import type { Prop } from '../../../placement/core';
import { loadSmfWriter } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../elmos';
import type { MetalSpot } from '../spring-map';
import { findMapFile, METAL_LAYOUT_PATH, PLACER_PATH, readMapContents, readMapInfo, SMD_BRIDGE } from './contents';
import type { MapContents, OpenedFeature, OpenedSpot } from './contents';
import { featureTyper } from './feature-props';
import { featureAt, VENT_TYPE, writeFeatures } from './features';
import { elmosInFrame } from './frame';
import { waterlineMetersOf } from './ground';
import { luaFile, luaFileWith, removingRow, settingField, type LuaChange } from './lua-text';
import type { MapLevel, MapSky, OpenedMap, WrittenMap } from './map-level';
import { minimapOf, minimapWithTiles } from './minimap';
import { addMetalSpots, fileStemFor, marksOf, wholeTextureOf, type MapDraft } from './new-map';
import { MAP_INFO_PATH, MAP_VERSION, nameInGame, newMapInfo, teamsOf } from './new-map-info';
import type { MapPlan } from './plan';
import { MAX_FEATURE_TYPE_LENGTH, readSmfPart, smfWithParts, type SmfParts } from './smf';
import { pictureWithTiles, type NewTiles } from './smt';

interface Difference<Old, New> {
  readonly removed: ReadonlySet<Old>;
  readonly added: readonly New[];
}

/** Pairs off what the map had with what the level has. Equal keys may come many times. */
function differenceOf<Old, New>(
  olds: readonly Old[],
  news: readonly New[],
  keyOfOld: (old: Old) => string,
  keyOfNew: (item: New) => string,
): Difference<Old, New> {
  const unmatched = new Map<string, Old[]>();
  for (const old of olds) {
    const key = keyOfOld(old);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key)!.push(old);
  }
  const added = news.filter((item) => unmatched.get(keyOfNew(item))?.pop() === undefined);
  return { removed: new Set([...unmatched.values()].flat()), added };
}

const placeKey = ({ x, z }: Place): string => `${x} ${z}`;
const spotKey = (spot: MetalSpot): string => `${placeKey(spot)} ${spot.metalPerSecond}`;
const featureKey = (type: string | undefined, stance: Stance): string =>
  `${type?.toLowerCase()} ${placeKey(stance)} ${stance.headingDegrees}`;

/** One export of an opened map. Each `write` method adds its changes, and leaves alone what has none. */
class MapEdit {
  readonly #level: MapLevel;
  readonly #plan: MapPlan;
  readonly #smf: NamedBytes;
  readonly #opened: OpenedMap;
  readonly #contents: MapContents;
  readonly files: Map<string, Uint8Array>;
  readonly parts: { -readonly [Name in keyof SmfParts]?: SmfParts[Name] } = {};
  readonly infoChanges: LuaChange[] = [];
  readonly warnings: string[] = [];

  constructor(level: MapLevel, plan: MapPlan, opened: OpenedMap, contents: MapContents) {
    this.#level = level;
    this.#plan = plan;
    this.#smf = plan.openedSmf!;
    this.#opened = opened;
    this.#contents = contents;
    this.files = new Map(opened.files);
  }

  changeLua(path: string, changes: readonly LuaChange[], missing = ''): void {
    if (changes.length === 0) return;
    const { name, bytes } = findMapFile(this.#opened.files, path) ?? { name: path, bytes: asciiBytes(missing) };
    this.files.set(name, luaFileWith(bytes, changes));
  }

  writeTexture(strips: readonly NewTiles[]): void {
    const { picture } = this.#level.terrain;
    const { smfPath, tileFilePaths } = this.#opened;
    if (!picture) {
      const fileName = `${fileStemFor(stemOf(smfPath))}.smt`;
      const whole = wholeTextureOf(this.#plan.frame, strips, fileName);
      Object.assign(this.parts, { tiles: whole.tiles, minimap: minimapOf(whole.picture) });
      const path = smfPath.replace(/[^/]*$/, fileName);
      this.files.set(findMapFile(this.#opened.files, path)?.name ?? path, whole.picture.tileFiles[0]!.bytes);
      this.infoChanges.push(settingField(['smf', 'smtfilename0'], fileName));
      return;
    }
    const edited = pictureWithTiles(picture, strips);
    for (const [index, path] of tileFilePaths.entries()) this.files.set(path, edited.tileFiles[index]!.bytes);
    if (edited === picture) return;
    const listed = readSmfPart(this.#smf, 'tiles').files;
    const files = listed.map(({ name }, index) => ({ name, tileCount: edited.tileFiles[index]!.tileCount }));
    const places = strips.flatMap((strip) => [...strip.places]);
    this.parts.tiles = { files, tileNumbers: edited.tileNumbers };
    this.parts.minimap = minimapWithTiles(readSmfPart(this.#smf, 'minimap'), edited, places);
  }

  writeMetal({ removed, added }: Difference<OpenedSpot, MetalSpot>): void {
    if (removed.size + added.length === 0) return;
    const { frame, metalSpots } = this.#plan;
    if (this.#contents.hasMetalLayout) {
      const spots = metalSpots.map((spot) => ({ ...elmosInFrame(frame, spot), metal: spot.metalPerSecond }));
      this.changeLua(METAL_LAYOUT_PATH, [settingField(['spots'], spots)]);
      return;
    }
    const bytes = this.#contents.metal.bytes.slice();
    for (const { cells } of removed) for (const cell of cells) bytes[cell] = 0;
    this.warnings.push(...addMetalSpots({ ...this.#contents.metal, bytes }, frame, added));
    this.parts.metal = bytes;
  }

  async writeFeatures(vents: Difference<OpenedFeature, Stance>): Promise<void> {
    const { frame, props, boxes } = this.#plan;
    const { features } = this.#contents;
    const typeOf = featureTyper(this.#level.placement, new Set(features.map(({ feature }) => feature.type)));
    const { removed, added } = differenceOf(
      features.filter(({ isVent, stance }) => stance && !isVent),
      props,
      ({ feature, stance }) => featureKey(feature.type, stance!),
      (prop) => featureKey(typeOf(prop), prop),
    );
    // The .smf has less room for a type's name than the feature placer has.
    const listedTypeOf = (prop: Prop): string | undefined => {
      const type = typeOf(prop);
      return type !== undefined && type.length <= MAX_FEATURE_TYPE_LENGTH && /^[ -~]+$/.test(type) ? type : undefined;
    };
    let number = 1;
    while (findMapFile(this.#opened.files, `features/sandtable${number}.lua`)) number++;
    const ours = { props: added.filter((prop) => !listedTypeOf(prop)), boxes };
    const written = await writeFeatures(this.#level, frame, ours, `sandtable${number}`);
    for (const [path, bytes] of written.files) this.files.set(path, bytes);
    this.warnings.push(...written.warnings);

    const isGone = (found: OpenedFeature): boolean => removed.has(found) || vents.removed.has(found);
    const goneRows = features.filter(isGone).flatMap(({ placerRow }) => placerRow ?? []);
    this.changeLua(
      PLACER_PATH,
      goneRows.reverse().map((row) => removingRow('objectlist', row)),
    );
    const listed = features.filter(({ placerRow }) => placerRow === undefined);
    const fresh = [
      ...vents.added.map((vent) => featureAt(frame, VENT_TYPE, vent)),
      ...added.filter(listedTypeOf).map((prop) => featureAt(frame, listedTypeOf(prop)!, prop)),
      ...written.features,
    ];
    if (fresh.length === 0 && !listed.some(isGone)) return;
    this.parts.features = [...listed.filter((found) => !isGone(found)).map(({ feature }) => feature), ...fresh];
  }
}

function spotChangesOf({ spots }: MapContents, { metalSpots }: MapPlan): Difference<OpenedSpot, MetalSpot> {
  return differenceOf(spots, metalSpots, ({ spot }) => spotKey(spot), spotKey);
}

function ventChangesOf({ features }: MapContents, { vents }: MapPlan): Difference<OpenedFeature, Stance> {
  const opened = features.filter(({ isVent, stance }) => stance && isVent);
  return differenceOf(opened, vents, ({ stance }) => placeKey(stance!), placeKey);
}

/** A level that an earlier release saved has only the map's ground. What else the .smf holds was never its to remove. */
function withNothingShown(contents: MapContents): MapContents {
  return { ...contents, spots: [], features: contents.features.map((found) => ({ ...found, stance: undefined })) };
}

export async function draftEditedMap(level: MapLevel, plan: MapPlan): Promise<MapDraft> {
  const { terrain, springMap } = level;
  const { frame } = plan;
  const opened = springMap.opened ?? { smfPath: 'maps/map.smf', tileFilePaths: [], files: new Map() };
  const { smfPath } = opened;
  const info = await readMapInfo(opened);
  const read = await readMapContents(plan.openedSmf!, opened.files, info);
  const contents = springMap.opened ? read : withNothingShown(read);
  const spots = spotChangesOf(contents, plan);
  const vents = ventChangesOf(contents, plan);
  // A spot that only yields more or less has its mark already.
  const markedPlaces = new Set(contents.spots.map(({ spot }) => placeKey(spot)));
  const unmarked = { metalSpots: spots.added.filter((spot) => !markedPlaces.has(placeKey(spot))), vents: vents.added };
  const keepsPicture = terrain.picture !== undefined;

  async function finish(name: string, sky: MapSky, strips: readonly NewTiles[]): Promise<WrittenMap> {
    const edit = new MapEdit(level, plan, opened, contents);
    edit.writeTexture(strips);
    edit.writeMetal(spots);
    await edit.writeFeatures(vents);
    const ground = (await loadSmfWriter()).smfWithHeights(terrain, smfPath);
    edit.files.set(smfPath, smfWithParts({ name: smfPath, bytes: ground.bytes }, edit.parts));

    const sunkElmos = waterlineMetersOf(terrain) * ELMOS_PER_METER;
    const minElmos = ground.range.minElmos - sunkElmos;
    const maxElmos = ground.range.maxElmos - sunkElmos;
    const starts = plan.starts.map((start) => elmosInFrame(frame, start));
    const { settings } = info;
    const isRenamed = name !== (textAt(settings, 'name') ?? stemOf(smfPath));
    if (settings) {
      const changes = edit.infoChanges;
      // The engine calls a map without a mapinfo.lua after its .smf.
      const isFirstInfo = !findMapFile(opened.files, MAP_INFO_PATH);
      if (ground.hasGrown || sunkElmos !== 0)
        changes.push(settingField(['smf', 'minheight'], minElmos), settingField(['smf', 'maxheight'], maxElmos));
      if (plan.starts.map(placeKey).join() !== contents.starts.map(placeKey).join())
        changes.push(settingField(['teams'], teamsOf(starts)));
      if (isRenamed) changes.push(settingField(['version'], MAP_VERSION));
      if (isRenamed || (isFirstInfo && changes.length > 0))
        changes.push(settingField(['name'], name), settingField(['mapfile'], smfPath));
      edit.changeLua(MAP_INFO_PATH, changes, SMD_BRIDGE);
      if (info.failure && changes.length > 0)
        edit.warnings.push(`${info.failure}. Your changes to it count only if the engine can run it.`);
    } else {
      const { maxMetal } = contents.metal;
      edit.files.set(MAP_INFO_PATH, luaFile(newMapInfo({ name, smfPath, minElmos, maxElmos, maxMetal, starts, sky })));
    }
    const version =
      isRenamed || !settings ? MAP_VERSION : String(textAt(settings, 'version') ?? numberAt(settings, 'version') ?? '');
    return { files: edit.files, nameInGame: nameInGame(name, version), warnings: edit.warnings };
  }

  return { texture: { terrain, frame, marks: marksOf(frame, keepsPicture ? unmarked : plan), keepsPicture }, finish };
}
