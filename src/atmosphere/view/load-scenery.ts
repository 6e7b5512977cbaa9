// Reads a glTF or an OBJ with three's loaders. Import it lazily.
import {
  BackSide,
  Box3,
  DoubleSide,
  Group,
  LoadingManager,
  Mesh,
  MeshLambertMaterial,
  Vector3,
  type Material,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { baseNameOf, extensionOf, type NamedBytes } from '../../common/bytes';
import { InputError, messageOf } from '../../common/errors';
import { isGlb } from '../../common/glb';
import { memoByIdentity } from '../../common/memo';
import { counted, decodeText } from '../../common/text';
import { cleanObj, SCENERY_LIMITS } from '../core';
import type { MeasuredScenery } from '../model';
import { checkGltfScene } from '../ties';

/** Stands in for a picture that is missing. */
const WHITE_PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=';

export interface LoadedScenery extends MeasuredScenery {
  /** With the middle of its floor at the origin. */
  readonly model: Object3D;
}

/** An address in a model is only ever a name to look for among the user's files. */
class GivenFilesManager extends LoadingManager {
  readonly used: Set<NamedBytes>;
  readonly missing = new Set<string>();
  readonly urls: string[] = [];
  readonly #files: readonly NamedBytes[];

  constructor(files: readonly NamedBytes[]) {
    super();
    this.#files = files;
    this.used = new Set(files.slice(0, 1));
    this.addHandler(/\.tga$/i, new TGALoader(this));
    this.setURLModifier((url) => {
      if (/^(data|blob):/.test(url)) return url;
      const bytes = this.find(url)?.bytes as Uint8Array<ArrayBuffer> | undefined;
      if (bytes) this.urls.push(URL.createObjectURL(new Blob([bytes])));
      return bytes ? this.urls.at(-1)! : WHITE_PIXEL;
    });
  }

  find(address: string): NamedBytes | undefined {
    const name = baseNameOf(address).toLowerCase();
    const file = this.#files.find((given) =>
      [given.name, encodeURI(given.name)].some((spelled) => spelled.toLowerCase() === name),
    );
    if (file) this.used.add(file);
    else this.missing.add(address);
    return file;
  }

  /** Waits for whatever a loader starts, pictures too. */
  async load(start: () => Object3D | Promise<Object3D>): Promise<Object3D> {
    const isDone = new Promise<void>((resolve) => {
      this.onLoad = resolve;
    });
    this.itemStart('');
    try {
      const model = await start();
      this.itemEnd('');
      await isDone;
      return model;
    } finally {
      for (const url of this.urls) URL.revokeObjectURL(url);
    }
  }
}

function readObj(file: NamedBytes, manager: GivenFilesManager): Object3D {
  const { text, libraries } = cleanObj(file);
  const materials = libraries.flatMap((name) => manager.find(name) ?? []).map(({ bytes }) => decodeText(bytes));
  const withDecimalPoints = materials
    .join('\n')
    .replace(/^\s*(?:K[adse]|Ns|d|Tr)\s.*/gim, (line) => line.replaceAll(',', '.'));
  return new OBJLoader(manager)
    .setMaterials(new MTLLoader(manager).parse(withDecimalPoints.replaceAll('\t', ' '), ''))
    .parse(text);
}

async function readGltf(file: NamedBytes, manager: GivenFilesManager): Promise<Object3D> {
  checkGltfScene(file, (name) => manager.find(name), 3 * SCENERY_LIMITS.triangles);
  const content = isGlb(file.bytes) ? file.bytes.slice().buffer : decodeText(file.bytes);
  return (await new GLTFLoader(manager).parseAsync(content, '')).scene;
}

/** Metal is black without surroundings to mirror, so everything gets the matte look of the rest of the level. */
const matte = memoByIdentity((material: Material): Material => {
  const { color, map, emissive, emissiveMap, vertexColors, transparent, opacity, alphaTest, flatShading } =
    material as Partial<MeshStandardMaterial>;
  const kept = Object.entries({
    color,
    map,
    emissive,
    emissiveMap,
    vertexColors,
    transparent,
    opacity,
    alphaTest,
    flatShading,
  });
  return new MeshLambertMaterial({
    ...Object.fromEntries(kept.filter(([, value]) => value !== undefined)),
    side: DoubleSide,
    // Otherwise a floor shades itself in stripes.
    shadowSide: BackSide,
  });
});

async function load(files: readonly NamedBytes[]): Promise<LoadedScenery> {
  const file = files[0]!;
  const manager = new GivenFilesManager(files);
  const read = extensionOf(file.name) === 'obj' ? readObj : readGltf;
  const model = await manager.load(() => read(file, manager));
  const meshes: Mesh[] = [];
  const lights: Object3D[] = [];
  model.traverse((part) => {
    if (part instanceof Mesh) meshes.push(part as Mesh);
    else if ('isLight' in part) lights.push(part);
  });
  for (const light of lights) light.removeFromParent();
  let cornerCount = 0;
  for (const mesh of meshes) {
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(matte) : matte(mesh.material);
    mesh.castShadow = true;
    mesh.receiveShadow = true;
    cornerCount += (mesh.geometry.index ?? mesh.geometry.attributes.position)?.count ?? 0;
  }
  if (cornerCount / 3 > SCENERY_LIMITS.triangles)
    throw new InputError(`${file.name}: scenery may have ${counted(SCENERY_LIMITS.triangles, 'triangle')}.`);
  const box = new Box3().setFromObject(model);
  const size = box.getSize(new Vector3());
  if (cornerCount === 0 || !(size.length() > 0 && size.length() < 1e9))
    throw new InputError(`${file.name}: its scene has no triangles, or they have no size that can be shown.`);
  const centred = new Group().add(model);
  centred.position.copy(box.getCenter(new Vector3()).setY(box.min.y).negate());
  return { model: new Group().add(centred), size, used: [...manager.used], missing: [...manager.missing] };
}

const loaded = new WeakMap<Uint8Array, Promise<LoadedScenery>>();

/** The model comes first among the files. Each is read once. */
export function loadScenery(files: readonly NamedBytes[]): Promise<LoadedScenery> {
  const { name, bytes } = files[0]!;
  const explain = (error: unknown): never => {
    throw error instanceof InputError
      ? error
      : new InputError(`${name}: it is damaged (${messageOf(error)}). Export it again.`);
  };
  if (!loaded.has(bytes)) loaded.set(bytes, load(files).catch(explain));
  return loaded.get(bytes)!;
}
