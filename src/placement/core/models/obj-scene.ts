// An OBJ with its MTL files, as surfaces and glTF materials.
import type { GLTF } from '@gltf-transform/core';
import { srgbToLinear } from '../../../common/colour';
import { stemOf, type NamedBytes } from '../../../common/bytes';
import { clamp } from '../../../common/maths';
import { decodeText, parseDecimal } from '../../../common/text';
import type { OnProgress } from '../../../terrain/core';
import type { Scene, Surface } from './assemble';
import { packMaterials, PLAIN_GREY, warnOfMissing, type FoundPicture } from './materials';
import { readObj, statementsIn, type ObjPart } from './obj';
import type { SourceFile, Sources } from './sources';

/** The words after each keyword of one `newmtl`. */
type Statements = Map<string, string[]>;

/** How many words follow each option of a map, at most. Those of -o, -s and -t are numbers, and may be fewer. */
const OPTION_WORDS: Readonly<Record<string, number>> = { '-mm': 2, '-o': 3, '-s': 3, '-t': 3 };

function readMtl(bytes: Uint8Array, materials: Map<string, Statements>): void {
  let statements: Statements = new Map();
  for (const { words } of statementsIn(decodeText(bytes))) {
    const keyword = words.shift()!.toLowerCase();
    if (keyword === 'newmtl') {
      statements = new Map();
      materials.set(words.join(' '), statements);
    } else statements.set(keyword, words);
  }
}

/** Each is from 0 to 1. One that is left out repeats the first. */
function sharesIn(words: readonly string[] | undefined, count: number, otherwise: number): number[] {
  return Array.from({ length: count }, (_, index) => {
    const value = parseDecimal(words?.[index] ?? words?.[0] ?? '');
    return Number.isFinite(value) ? clamp(value, 0, 1) : otherwise;
  });
}

/** A map is its options and then its file, whose name may have spaces. */
function parseMap(given: readonly string[]): { address: string; options: Map<string, number[]> } {
  const words = [...given];
  const options = new Map<string, number[]>();
  while (words.length > 1 && /^-[a-z]+$/i.test(words[0]!)) {
    const option = words.shift()!.toLowerCase();
    const values = [parseDecimal(words.shift()!)];
    while (values.length < (OPTION_WORDS[option] ?? 1) && Number.isFinite(parseDecimal(words[0] ?? '')))
      values.push(parseDecimal(words.shift()!));
    options.set(option, values.filter(Number.isFinite));
  }
  return { address: words.join(' ').replaceAll('"', ''), options };
}

/** `addresses` gains the picture of each map. A texture has the index of its picture there. */
function materialOf(name: string, statements: Statements, addresses: string[]): GLTF.IMaterial {
  function textureAs<Field extends string>(field: Field, keyword: string): Partial<Record<Field, GLTF.ITextureInfo>> {
    const { address, options } = parseMap(statements.get(keyword) ?? []);
    if (address === '') return {};
    if (!addresses.includes(address)) addresses.push(address);
    const [scaleU = 1, scaleV = 1] = options.get('-s') ?? [];
    const [offsetU = 0, offsetV = 0] = options.get('-o') ?? [];
    // glTF counts v from the top of a picture, and OBJ from the bottom.
    const transform = { scale: [scaleU, scaleV], offset: [offsetU, 1 - scaleV - offsetV] };
    const extensions = options.has('-s') || options.has('-o') ? { KHR_texture_transform: transform } : {};
    return { [field]: { index: addresses.indexOf(address), extensions } } as Record<Field, never>;
  }
  // Exporters disagree on whether Tr is transparency or opacity, so one that would hide the model is ignored.
  const opacityByTr = 1 - sharesIn(statements.get('tr'), 1, 0)[0]! || 1;
  const opacity = sharesIn(statements.get('d'), 1, opacityByTr)[0]!;
  const colourOf = (keyword: string, otherwise: number): number[] =>
    sharesIn(statements.get(keyword), 3, otherwise).map(srgbToLinear);
  return {
    name,
    doubleSided: true,
    alphaMode: opacity < 1 ? 'BLEND' : statements.has('map_d') ? 'MASK' : 'OPAQUE',
    emissiveFactor: colourOf('ke', 0),
    pbrMetallicRoughness: {
      baseColorFactor: [...colourOf('kd', statements.has('map_kd') ? 1 : PLAIN_GREY), opacity],
      metallicFactor: 0,
      ...textureAs('baseColorTexture', 'map_kd'),
    },
    ...textureAs('emissiveTexture', 'map_ke'),
    ...textureAs('normalTexture', 'norm'),
  };
}

/** One `mtllib` may name several files, or one that has spaces. */
function libraryFilesOf(address: string, sources: Sources): SourceFile[] {
  const whole = sources.find(address);
  return whole ? [whole] : address.split(' ').flatMap((word) => sources.find(word) ?? []);
}

export async function readScene(file: NamedBytes, sources: Sources, onProgress: OnProgress): Promise<Scene> {
  const { parts, libraries } = readObj(file, onProgress);
  const described = new Map<string, Statements>();
  const missing: string[] = [];
  for (const address of new Set(libraries)) {
    const files = libraryFilesOf(address, sources);
    if (files.length === 0) missing.push(address);
    for (const library of files) readMtl(await sources.read(library), described);
  }

  const materialIndices = new Map(
    [...new Set(parts.map(({ material }) => material))].map((name, index) => [name, index]),
  );
  const addresses: string[] = [];
  const materials = [...materialIndices.keys()].map((name) =>
    materialOf(name, described.get(name) ?? new Map<string, string[]>(), addresses),
  );
  const pictures: FoundPicture[] = [];
  for (const address of addresses) {
    const found = sources.find(address);
    pictures.push(found ? { name: found.path, bytes: await sources.read(found) } : address);
  }
  warnOfMissing(sources, [...missing, ...pictures.filter((picture) => typeof picture === 'string')]);

  const surfaceOf = (part: ObjPart): Surface => ({
    ...part,
    name: part.name || stemOf(file.name),
    material: materialIndices.get(part.material)!,
    uvs: part.uvs.map((value, at) => (at % 2 === 0 ? value : 1 - value)),
    secondUvs: new Float32Array(),
    colours: new Float32Array(),
  });
  const textures = addresses.map((_, source) => ({ source }));
  const lists = { materials, textures, extensionsUsed: ['KHR_texture_transform'] };
  return { surfaces: parts.map(surfaceOf), materials: await packMaterials(lists, pictures, sources) };
}
