// The whole level as one glTF scene. Each mechanic describes its own part, and the things and the sun are added here.
import { srgbToLinear } from '../../common/colour';
import type { Place } from '../../common/maths';
import { groupOf, type SceneNode, type ScenePart, type Vector } from '../../common/scene/description';
import { rotationFacing, rotationLookingAlong } from '../../common/scene/rotations';
import { counted, shortestFloat32 } from '../../common/text';
import { groundAt, layerStatistics, SCENE_GENERATOR, usualSceneSettings } from '../../terrain/core';
import type { OnProgress, SceneSettings } from '../../terrain/core';
import { lightOf } from '../camera';
import type { Registry } from '../registry';
import type { Level } from '../state';
import { nameOfThing, pluralOf, routeOf, stanceOf, thingsIn, type PlacedThing } from '../things';
import type { LevelExporter } from './exporter';

export const SCENE_EXPORT_ID = 'scene';
/** The heading of the exports that stand first in the menu. */
export const WHOLE_LEVEL_GROUP = 'The whole level';
export const ENGINE_GROUP = 'For an engine';
/** The view's lights are in watts a square metre, as Blender's are, and glTF's in lux. */
const LUX_PER_WATT = 683;

export interface SceneJob extends SceneSettings {
  readonly registry: Registry;
  /** Only the ground takes long enough to tell. */
  readonly onProgress: OnProgress;
}

/** How a mechanic takes part in a scene. */
export interface SceneSource {
  /** What the dialog lists, such as "3 cameras". */
  contents(level: Level): readonly string[];
  describe(level: Level, job: SceneJob): ScenePart | Promise<ScenePart>;
}

function thingNodeOf(level: Level, thing: PlacedThing): SceneNode {
  const { kind, item, index } = thing;
  const onGround = (place: Place): Vector => [place.x, groundAt(level.terrain, place), place.z];
  const stance = stanceOf(item);
  const route = routeOf(item)?.map((place) => onGround(place).map(shortestFloat32));
  return {
    name: nameOfThing(level, thing),
    translation: onGround(stance),
    rotation: rotationFacing(stance.headingDegrees),
    extras: {
      kind: kind.id,
      ...(kind.exported?.(item, index) ?? item),
      x: undefined,
      z: undefined,
      name: undefined,
      route,
    },
    ...kind.bodyInScene?.(level, item),
  };
}

/** A group for each kind of thing that the level has. */
export function thingNodesOf(registry: Registry, level: Level): SceneNode[] {
  return registry.things.flatMap((kind) =>
    groupOf(
      pluralOf(kind),
      thingsIn([kind], level).map((thing) => thingNodeOf(level, thing)),
    ),
  );
}

const linearOf = ([red, green, blue]: Vector): Vector => [srgbToLinear(red), srgbToLinear(green), srgbToLinear(blue)];

function sunNodeOf(registry: Registry, level: Level): SceneNode {
  const { direction, sun, sunIntensity, ambientAbove, ambientBelow, ambientIntensity } = lightOf({ registry, level });
  return {
    name: 'Sun',
    // Its place makes no difference to the light. Above the ground it is easy to find.
    translation: [0, layerStatistics(level.terrain.heightMeters).max + 10 * level.terrain.cellMeters, 0],
    rotation: rotationLookingAlong(direction.yawDegrees + 180, -direction.pitchDegrees),
    sun: { colour: linearOf(sun), lux: LUX_PER_WATT * sunIntensity },
    // glTF has no ambient light.
    extras: {
      ambientAbove: linearOf(ambientAbove),
      ambientBelow: linearOf(ambientBelow),
      ambientLux: LUX_PER_WATT * ambientIntensity,
    },
  };
}

/** All that the level's scene will have. */
export function sceneContentsOf(registry: Registry, level: Level): string[] {
  const things = registry.things.flatMap((kind) => {
    const count = kind.list(level).length;
    return count > 0 ? counted(count, kind.noun, pluralOf(kind)).toLowerCase() : [];
  });
  return [...registry.mechanics.flatMap(({ scene }) => scene?.contents(level) ?? []), 'the sun', ...things];
}

export const SCENE_EXPORTER: LevelExporter = {
  id: SCENE_EXPORT_ID,
  label: 'Scene (.glb)',
  group: WHOLE_LEVEL_GROUP,
  keywords: 'gltf blender godot unity unreal everything props trees textures',
  extension: 'glb',
  hasSettings: true,
  async writeLevel(registry, level, name, options) {
    const { writeSceneGlb } = await import('../../common/scene/write-scene');
    const usual = usualSceneSettings(level.terrain);
    const {
      errorMeters = usual.errorMeters,
      texturePixels = usual.texturePixels,
      onProgress = () => undefined,
    } = options;
    const parts: ScenePart[] = [];
    for (const { scene } of registry.mechanics)
      if (scene) parts.push(await scene.describe(level, { registry, errorMeters, texturePixels, onProgress }));
    const children = [
      ...parts.flatMap(({ nodes }) => nodes),
      sunNodeOf(registry, level),
      ...thingNodesOf(registry, level),
    ];
    return {
      bytes: writeSceneGlb({ name: level.name, children }, SCENE_GENERATOR),
      figures: parts.flatMap(({ figures = [] }) => figures),
      warnings: parts.flatMap(({ warnings = [] }) => warnings.map((warning) => `${name}: ${warning}`)),
    };
  },
};
