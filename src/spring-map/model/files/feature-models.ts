// The models of a map's features, as props of the level.
import { extensionOf, type NamedBytes } from '../../../common/bytes';
import { tableAt, textAt } from '../../../common/data-table';
import { InputError } from '../../../common/errors';
import { shrunkToFit, type Rgba } from '../../../common/pictures/picture';
import { writePng } from '../../../common/png';
import type { PlainMaterial, ScenePrimitive } from '../../../common/scene/description';
import { unitNormalsOf } from '../../../common/scene/surface-frames';
import { writeSceneGlb } from '../../../common/scene/write-scene';
import { MODEL_LIMITS, readPropModel, type ModelContent } from '../../../placement/core';
import type { OnProgress } from '../../../terrain/core';
import { modelFileNameOf, type MapContents, type MapFiles } from '../../core';
import { findIn, FLOATS_PER_VERTEX, loadSkin, readModel, type PieceModel } from '../../ties';

/** A feature is small on the screen, and a map may have a hundred kinds. */
const MAX_TEXTURE_SIDE = 512;

/** The engine takes a feature's holes from the alpha of its second texture. */
function withHoles(colour: Rgba, extra: Rgba): Rgba {
  const { width, height } = colour;
  const data = colour.data.slice();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const column = Math.floor(((pixel % width) * extra.width) / width);
    const row = Math.floor((Math.floor(pixel / width) * extra.height) / height);
    data[4 * pixel + 3] = extra.data[4 * (row * extra.width + column) + 3]!;
  }
  return { width, height, data };
}

function primitivesOf({ pieces }: PieceModel, material: PlainMaterial): ScenePrimitive[] {
  const origins: number[][] = [];
  return pieces.flatMap(({ parent, offset, vertices, triangles }) => {
    const origin = [0, 1, 2].map((axis) => (origins[parent]?.[axis] ?? 0) + offset[axis]!);
    origins.push(origin);
    const listOf = (first: number, width: number): Float32Array =>
      new Float32Array((width * vertices.length) / FLOATS_PER_VERTEX).map(
        (_, at) => vertices[Math.floor(at / width) * FLOATS_PER_VERTEX + first + (at % width)]!,
      );
    const positions = listOf(0, 3).map((elmos, at) => elmos + origin[at % 3]!);
    const normals = unitNormalsOf(listOf(3, 3));
    return triangles.length > 0 ? { material, indices: triangles, positions, normals, uvs: listOf(6, 2) } : [];
  });
}

/** A model's reader stands it on the middle of its floor. A feature keeps its own origin, with its roots under that. */
function withOwnOrigin(content: ModelContent, primitives: readonly ScenePrimitive[]): ModelContent {
  const least = [Infinity, Infinity, Infinity];
  for (const { positions, indices } of primitives) {
    for (const index of indices)
      for (let axis = 0; axis < 3; axis++) least[axis] = Math.min(least[axis]!, positions[3 * index + axis]!);
  }
  const { size } = content;
  const shift = [least[0]! + size.x / 2, least[1]!, least[2]! + size.z / 2];
  return {
    ...content,
    positions: content.positions.map((elmos, at) => elmos + shift[at % 3]!),
    size: {
      x: size.x + 2 * Math.abs(shift[0]!),
      y: Math.max(size.y + shift[1]!, 1),
      z: size.z + 2 * Math.abs(shift[2]!),
    },
  };
}

export interface FeatureModels {
  /** By `modelFileNameOf`, the commonest first. */
  readonly contents: ReadonlyMap<string, ModelContent>;
  readonly warnings: readonly string[];
}

export async function readFeatureModels(
  files: MapFiles,
  { features, definitions }: MapContents,
  onProgress?: OnProgress,
): Promise<FeatureModels> {
  const listed = [...files].map(([path, bytes]) => ({ path, name: path, bytes }));
  const findFile = (name: string): NamedBytes | undefined => findIn(listed, name);
  const materials = new Map<string, PlainMaterial>();

  async function materialOf(model: PieceModel, path: string): Promise<PlainMaterial> {
    const key = model.textureNames[0] ? model.textureNames.join('/') : path;
    if (!materials.has(key)) {
      const { colour, extra } = await loadSkin(model, findFile);
      const png = writePng({ ...withHoles(shrunkToFit(colour, MAX_TEXTURE_SIDE), extra), channels: 4 });
      materials.set(key, {
        name: 'Feature',
        colourPicture: { name: 'Feature', png, repeats: true, repeatsAcross: true },
        alphaMode: 'MASK',
      });
    }
    return materials.get(key)!;
  }

  async function contentOf(file: NamedBytes): Promise<ModelContent> {
    const model = readModel(file, findFile);
    const primitives = primitivesOf(model, await materialOf(model, file.name));
    const glb = writeSceneGlb({
      name: 'Feature',
      children: [{ name: 'Feature', mesh: { name: 'Feature', primitives } }],
    });
    const { content } = await readPropModel({ path: file.name, blob: new Blob([glb as Uint8Array<ArrayBuffer>]) }, []);
    return withOwnOrigin(content, primitives);
  }

  const counts = new Map<string, number>();
  for (const { feature } of features.filter(({ isVent, stance }) => stance && !isVent))
    counts.set(feature.type.toLowerCase(), 1 + (counts.get(feature.type.toLowerCase()) ?? 0));
  const types = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  const contents = new Map<string, ModelContent>();
  for (const [index, type] of types.entries()) {
    const object = textAt(tableAt(definitions, type), 'object');
    const names = object ? (extensionOf(object) ? [object] : [`${object}.s3o`, `${object}.3do`]) : [];
    const file = names.map((name) => findFile(`objects3d/${name}`)).find(Boolean);
    try {
      if (file && contents.size < MODEL_LIMITS.count) contents.set(modelFileNameOf(type), await contentOf(file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    onProgress?.(index / types.length);
  }
  const plain = types.filter((type) => !contents.has(modelFileNameOf(type)));
  const named = plain.slice(0, 3).join(', ') + (plain.length > 3 ? ` and ${plain.length - 3} more` : '');
  const warning = `it has no S3O or 3DO that can be read for ${named}. Trees and rocks stand in for them, and they go back into the map as they were.`;
  return { contents, warnings: plain.length > 0 ? [warning] : [] };
}
