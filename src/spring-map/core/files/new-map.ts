// A level that came from no map, as the files of a new one.
import { crc32 } from '../../../common/checksum';
import { counted } from '../../../common/text';
import type { TiledPicture } from '../../../terrain/core';
import { featureAt, VENT_TYPE, writeFeatures } from './features';
import { elmosInFrame, type MapFrame } from './frame';
import { groundInFrame, groundToBake, heightValuesOf } from './ground';
import { luaFile } from './lua-text';
import type { MapLevel, MapSky, WrittenMap } from './map-level';
import type { GroundMark } from './marks';
import { addMetalSpot, maxMetalFor, type MetalMap } from './metal';
import { minimapOf } from './minimap';
import { EXTRACTOR_RADIUS_ELMOS, MAP_INFO_PATH, MAP_VERSION, nameInGame, newMapInfo } from './new-map-info';
import type { MapPlan } from './plan';
import { metalCellCountOf, SQUARES_PER_TILE, writeNewSmf, type TileList } from './smf';
import { pictureOfTiles, type NewTiles } from './smt';
import type { TextureSource } from './texture';

/** A map whose texture is yet to be baked. */
export interface MapDraft {
  readonly texture: TextureSource;
  /** `strips` are those of `tilesOfStrip`. */
  finish(name: string, sky: MapSky, strips: readonly NewTiles[]): Promise<WrittenMap>;
}

export function marksOf(frame: MapFrame, { metalSpots, vents }: Pick<MapPlan, 'metalSpots' | 'vents'>): GroundMark[] {
  return [
    ...metalSpots.map((spot): GroundMark => ({ kind: 'metal', ...elmosInFrame(frame, spot) })),
    ...vents.map((vent): GroundMark => ({ kind: 'vent', ...elmosInFrame(frame, vent) })),
  ];
}

/** Changes the metal map's bytes, and returns a warning if some spots came out poorer than they are. */
export function addMetalSpots(metal: MetalMap, frame: MapFrame, spots: MapPlan['metalSpots']): string[] {
  const poorer = spots.filter((spot) => !addMetalSpot(metal, { ...spot, ...elmosInFrame(frame, spot) }));
  if (poorer.length === 0) return [];
  return [`${counted(poorer.length, 'metal spot')} will yield less, since the metal map holds no more in one place.`];
}

/** For paths in the archive, which the engine takes in ASCII. */
export function fileStemFor(name: string): string {
  return (
    name
      .replace(/[^\w-]+/g, '_')
      .replace(/^_+|_+$/g, '')
      .slice(0, 64) || 'map'
  );
}

export function wholeTextureOf(
  frame: MapFrame,
  strips: readonly NewTiles[],
  fileName: string,
): { picture: TiledPicture; tiles: TileList } {
  const picture = pictureOfTiles(frame.squaresEast / SQUARES_PER_TILE, frame.squaresSouth / SQUARES_PER_TILE, strips);
  const files = [{ name: fileName, tileCount: picture.tileFiles[0]!.tileCount }];
  return { picture, tiles: { files, tileNumbers: picture.tileNumbers } };
}

export function draftNewMap(level: MapLevel, plan: MapPlan): MapDraft {
  const { frame } = plan;
  return {
    texture: { terrain: groundToBake(level.terrain, frame), frame, marks: marksOf(frame, plan), keepsPicture: false },
    async finish(name, sky, strips) {
      const stem = fileStemFor(name);
      const smfPath = `maps/${stem}.smf`;
      const { picture, tiles } = wholeTextureOf(frame, strips, `${stem}.smt`);
      const { heights, minElmos, maxElmos } = heightValuesOf(groundInFrame(level.terrain, frame));
      const maxMetal = maxMetalFor(plan.metalSpots);
      const metal = new Uint8Array(metalCellCountOf(frame));
      const metalMap = { ...frame, bytes: metal, maxMetal, extractorRadiusElmos: EXTRACTOR_RADIUS_ELMOS };
      const metalWarnings = addMetalSpots(metalMap, frame, plan.metalSpots);
      const written = await writeFeatures(level, frame, plan, 'sandtable');
      const features = [...plan.vents.map((vent) => featureAt(frame, VENT_TYPE, vent)), ...written.features];
      const id = crc32(new Uint8Array(heights.buffer)) >>> 1;
      const smf = writeNewSmf({
        ...frame,
        id,
        minElmos,
        maxElmos,
        heights,
        tiles,
        minimap: minimapOf(picture),
        metal,
        features,
      });
      const starts = plan.starts.map((start) => elmosInFrame(frame, start));
      return {
        files: new Map([
          [MAP_INFO_PATH, luaFile(newMapInfo({ name, smfPath, minElmos, maxElmos, maxMetal, starts, sky }))],
          [smfPath, smf],
          [`maps/${stem}.smt`, picture.tileFiles[0]!.bytes],
          ...written.files,
        ]),
        nameInGame: nameInGame(name, MAP_VERSION),
        warnings: [...metalWarnings, ...written.warnings],
      };
    },
  };
}
