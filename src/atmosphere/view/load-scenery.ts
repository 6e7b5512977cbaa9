// Makes three's objects of a glTF or an OBJ. Import it lazily.
import {
  BackSide,
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  LoadingManager,
  Mesh,
  MeshLambertMaterial,
  Sphere,
  Vector3,
  type Material,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import type { NamedBytes } from '../../common/bytes';
import { InputError, messageOf } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import { counted, decodeText } from '../../common/text';
import { whileBusy, WorkerError, type Context, type JobOptions } from '../../store';
import { SCENERY_LIMITS, type ObjModel, type ObjPart } from '../core';
import { fileAtAddress, READ_SCENERY, type MeasuredScenery, type UnpackedGltf } from '../model';

/** Stands in for a picture that is missing. */
const WHITE_PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=';

export interface LoadedScenery extends MeasuredScenery {
  /** With the middle of its floor at the origin. */
  readonly model: Object3D;
}

/** Gives the loaders the user's files, and never anything from the network. */
class GivenFilesManager extends LoadingManager {
  readonly used: Set<NamedBytes>;
  readonly missing = new Set<string>();
  readonly urls: string[] = [];
  readonly #files: readonly NamedBytes[];

  constructor(files: readonly NamedBytes[], embedded?: ReadonlyMap<string, Blob>) {
    super();
    this.#files = files;
    this.used = new Set(files.slice(0, 1));
    this.addHandler(/\.tga$/i, new TGALoader(this));
    this.setURLModifier((url) => {
      if (/^(data|blob):/.test(url)) return url;
      const blob = embedded?.get(url) ?? this.#blobAt(url);
      if (blob) this.urls.push(URL.createObjectURL(blob));
      return blob ? this.urls.at(-1)! : WHITE_PIXEL;
    });
  }

  #blobAt(address: string): Blob | undefined {
    const file = this.find(address);
    return file && new Blob([file.bytes as Uint8Array<ArrayBuffer>]);
  }

  find(address: string): NamedBytes | undefined {
    const file = fileAtAddress(this.#files, address);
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

function geometryOf({ positions, uvs, normals, indices, min, max }: ObjPart): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  if (uvs.length > 0) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  if (normals.length > 0) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  // Without its bounds, three would go through every vertex on the page's thread.
  geometry.boundingBox = new Box3(new Vector3(...min), new Vector3(...max));
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
  return geometry;
}

function objScene({ parts, libraries }: ObjModel, manager: GivenFilesManager): Object3D {
  const texts = libraries.flatMap((name) => manager.find(name) ?? []).map(({ bytes }) => decodeText(bytes));
  const withDecimalPoints = texts
    .join('\n')
    .replace(/^\s*(?:K[adse]|Ns|d|Tr)\s.*/gim, (line) => line.replaceAll(',', '.'));
  const materials = new MTLLoader(manager).parse(withDecimalPoints.replaceAll('\t', ' '), '');
  const scene = new Group();
  for (const part of parts) {
    const named = materials.create(part.material);
    const material = part.normals.length > 0 ? named : Object.assign(named.clone(), { flatShading: true });
    scene.add(new Mesh(geometryOf(part), material));
  }
  return scene;
}

async function gltfScene({ json, addresses }: UnpackedGltf, manager: GivenFilesManager): Promise<Object3D> {
  for (const address of addresses) manager.find(address);
  return (await new GLTFLoader(manager).parseAsync(json, '')).scene;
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

async function build(files: readonly NamedBytes[], read: ObjModel | UnpackedGltf): Promise<LoadedScenery> {
  const file = files[0]!;
  const manager = new GivenFilesManager(files, 'embedded' in read ? read.embedded : undefined);
  const model = await manager.load(() => ('parts' in read ? objScene(read, manager) : gltfScene(read, manager)));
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

type Lent = Pick<Context, 'store' | 'workers'>;

/** The model comes first among the files. It shows progress and Cancel. */
export function loadScenery(
  files: readonly NamedBytes[],
  { store, workers }: Lent,
  signal?: AbortSignal,
): Promise<LoadedScenery> {
  const { name } = files[0]!;
  function explain(error: unknown): never {
    if (error instanceof WorkerError) throw error;
    // An error that comes from a worker keeps its name, but not its class.
    if (error instanceof Error && error.name === 'InputError') throw new InputError(error.message);
    throw new InputError(`${name}: it is damaged (${messageOf(error)}). Export it again.`);
  }
  const work = (options: JobOptions): Promise<LoadedScenery> =>
    workers
      .run(READ_SCENERY, [files], options)
      .then((read) => build(files, read))
      .catch(explain);
  return whileBusy(store, `Reading ${name}`, work, signal);
}

/**
 * Models that were read to be measured, by their files, until the view takes them. They are not kept after that,
 * since the history holds old files, and its cap counts only their bytes.
 */
const measuredModels = new WeakMap<readonly NamedBytes[], Object3D>();

export async function measureScenery(files: readonly NamedBytes[], context: Lent): Promise<MeasuredScenery> {
  const { model, ...measured } = await loadScenery(files, context);
  measuredModels.set(measured.used, model);
  return measured;
}

/** The model to draw: the one that was just measured, or else one that is read anew. */
export async function takeModel(files: readonly NamedBytes[], context: Lent, signal: AbortSignal): Promise<Object3D> {
  const measured = measuredModels.get(files);
  measuredModels.delete(files);
  return measured ?? (await loadScenery(files, context, signal)).model;
}
