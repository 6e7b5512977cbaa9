// The materials in the terrain's section.
import { InputError } from '../../../common/errors';
import { integerIn, metersSchema, nameSchema, numberIn, v } from '../../../common/schema';
import type { SectionSource } from '../../../common/section';
import { MATERIALS } from '../paint';
import { MAX_SHORE_METERS, PATTERNS, TEXTURE_BYTES, TEXTURE_METERS_RANGE, type GroundMaterial } from './material';

const slopeSchema = v.nullable(numberIn({ min: 0, max: 90 }));

const materialSchema = v.object({
  name: nameSchema,
  colour: integerIn({ min: 0, max: 0xffffff }),
  pattern: v.picklist(PATTERNS),
  texture: v.optional(
    v.object({
      fileName: nameSchema,
      aspect: numberIn({ min: 1e-4, max: 1e4 }),
      widthMeters: numberIn(TEXTURE_METERS_RANGE),
    }),
  ),
  isBase: v.boolean(),
  minSlopeDegrees: slopeSchema,
  maxSlopeDegrees: slopeSchema,
  minHeightMeters: v.nullable(metersSchema),
  maxHeightMeters: v.nullable(metersSchema),
  shoreMeters: v.nullable(numberIn({ min: 0, max: MAX_SHORE_METERS })),
  spreadsUphill: v.boolean(),
  slidesOff: v.boolean(),
});

export const materialsSchema = v.pipe(v.array(materialSchema), v.length(MATERIALS.length));

type StoredMaterials = v.InferOutput<typeof materialsSchema>;

const texturePath = (index: number): string => `textures/${index}.rgba`;

export function writeMaterials(materials: readonly GroundMaterial[], files: Record<string, Uint8Array>): object[] {
  return materials.map(({ texture, ...material }, index) => {
    if (texture) files[texturePath(index)] = texture.pixels;
    // The schema puts the fields in one order and leaves the pixels out, so equal levels give equal bytes.
    return v.parse(materialSchema, { ...material, ...(texture && { texture }) });
  });
}

export function readMaterials(source: SectionSource, stored: StoredMaterials): GroundMaterial[] {
  const baseCount = stored.filter(({ isBase }) => isBase).length;
  if (baseCount !== 1) throw new InputError(`${source.name}: ${baseCount} materials are the base, and one must be.`);
  return stored.map(({ texture, ...material }, index) => {
    if (!texture) return material;
    const { name, bytes } = source.file(texturePath(index));
    if (bytes.length !== TEXTURE_BYTES)
      throw new InputError(`${name}: a texture has ${TEXTURE_BYTES} bytes, not ${bytes.length}.`);
    return { ...material, texture: { ...texture, pixels: bytes } };
  });
}
