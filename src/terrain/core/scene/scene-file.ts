// How a scene that Sandtable wrote is known, and what its ground's node says of the level.
import { startsWithAscii } from '../../../common/bytes';
import { integerIn, metersSchema, numberIn, v } from '../../../common/schema';
import { CELL_METERS_RANGE, CLIMATES, MAX_HEIGHT_METERS, MAX_SIDE_VERTICES } from '../terrain';

export const SCENE_GENERATOR = 'Sandtable scene';
export const GROUND_NODE_NAME = 'Ground';

/** A GLB's JSON starts here. Any program that saves the file again names itself instead. */
const JSON_START = 20;
const SIGNATURE = `{"asset":{"version":"2.0","generator":"${SCENE_GENERATOR}"`;
/** The export of the ground alone, as one mesh. */
const MESH_SIGNATURE =
  '{"asset":{"version":"2.0","generator":"Sandtable"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"name":"Terrain","mesh":0}]';
export const SCENE_SIGNATURE_BYTES = JSON_START + Math.max(SIGNATURE.length, MESH_SIGNATURE.length);

export function isOwnGroundMesh(start: Uint8Array): boolean {
  return startsWithAscii(start.subarray(JSON_START), MESH_SIGNATURE);
}

export function isOwnScene(start: Uint8Array): boolean {
  return startsWithAscii(start.subarray(JSON_START), SIGNATURE);
}

const sideSchema = integerIn({ min: 2, max: MAX_SIDE_VERTICES });

export const groundExtrasSchema = v.object({
  columns: sideSchema,
  rows: sideSchema,
  cellMeters: numberIn(CELL_METERS_RANGE),
  errorMeters: v.number(),
  seaMeters: v.exactOptional(numberIn({ min: -MAX_HEIGHT_METERS, max: MAX_HEIGHT_METERS })),
  climate: v.picklist(CLIMATES),
  valleyMeters: metersSchema,
  summitMeters: metersSchema,
});

export type GroundExtras = v.InferOutput<typeof groundExtrasSchema>;
